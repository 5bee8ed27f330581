// Recordings, streams and their endings, through the command and beside FFmpeg's own.
#include <fmt/format.h>

#include <opencv2/imgcodecs.hpp>

#include "tests/support/succeeds.hpp"

namespace sluice::test {
namespace {

class Video : public ::testing::Test {
 protected:
  Video() {
    folder.write("copy.toml", R"([components]
        camera = { type = "camera", source = "-" }
        log = { type = "logger", inputs = "camera", path = "out.raw", format = "raw" })");
    folder.write("dive.toml", R"([components]
        camera = { type = "synthetic_camera", width = 64, height = 48, count = 100000, fps = 200 }
        filter = { type = "color_filter", inputs = "camera" }
        manager = { type = "vision_manager", inputs = "filter", path = "steer.jsonl" }
        logger = { type = "logger", inputs = "camera", path = "dive.mkv" })");
  }

  /// `frames_in FILE` prints how many frames FFmpeg finds, and `clip` makes 50 of 64x48.
  Outcome run(const std::string& commands) const {
    return shell(R"(set -o pipefail; cases=$SOURCE/tests/components/vision/cases
        ff() { ffmpeg -nostdin -y -v error "$@"; }
        clip() { ff -f lavfi -i testsrc2=size=64x48:rate=25:duration=2 "$@"; }
        frames_in() { ffprobe -v quiet -count_frames -show_entries stream=nb_read_frames -of csv=p=0 "$1"; }
        copy() { sluice run copy.toml --set camera.source="$@"; }
        until_recording() { until [ -s "$1" ] || ! kill -0 $!; do sleep 0.02; done; sleep 0.1; }
        )" + commands,
                 folder.path());
  }

  /// The numbers of the frames that a source gives, with their timestamps in milliseconds.
  std::string frames_of(const std::string& source, const std::string& flags = "") const {
    folder.write("list.toml", R"([components]
        camera = { type = "camera", source = "-", width = 1, height = 1 }
        log = { type = "json_logger", inputs = "camera", path = "-" })");
    const Outcome outcome = run(fmt::format(
        R"(sluice run list.toml --set camera.source={} {} | awk -F'[:,]' '{{ printf "%d@%d ", $2, $4 / 1e6 }}')",
        source, flags));
    return outcome.out + outcome.err;
  }

  Folder folder;
};

TEST_F(Video, GivesFFmpegsOwnPixelsWithNoWarning) {
  ASSERT_TRUE(succeeds(run(R"(ff -f lavfi -i testsrc2=size=50x30:duration=0.2 -f apng moving.png
      clip -vf scale=out_range=full:out_color_matrix=bt709 -color_range pc -colorspace bt709 -c:v libvpx-vp9 -frames:v 3 full.webm
      clip -pix_fmt yuv422p10le -frames:v 3 deep.mkv; clip -vf scale=70:38 -frames:v 9 odd.mp4
      for turn in 180 270; do ff -i odd.mp4 -c copy -metadata:s:v rotate=$turn turned$turn.mp4; done)")));
  for (const char* name :
       {"$cases/mixed720.avi", "$cases/portrait.mp4", "$cases/bt709.mp4", "$cases/five_frames.mjpeg", "$cases/vfr.mkv",
        "moving.png", "full.webm", "deep.mkv", "odd.mp4", "turned180.mp4", "turned270.mp4"}) {
    const Outcome outcome =
        run(fmt::format("copy {0} && ff -i {0} -fps_mode passthrough -f rawvideo -pix_fmt rgb24 expected.raw && cmp "
                        "out.raw expected.raw",
                        name));
    EXPECT_TRUE(succeeds(outcome)) << name;
    EXPECT_EQ(outcome.err, "") << name;
  }
}

TEST_F(Video, HasTheColoursOfThePictureThatItWasMadeFrom) {
  const cv::Mat right = cv::imread(source_folder() / "tests/components/vision/cases/right_picture.png");
  ASSERT_TRUE(succeeds(run("copy $cases/bt709.mp4 --frames 1 --set log.format=auto --set log.path=first.png")));
  const cv::Rect corner(2, 2, 4, 4);
  EXPECT_LE(cv::norm(cv::imread(folder / "first.png")(corner), right(corner), cv::NORM_INF), 3);
}

TEST_F(Video, MayChangeItsSize) {
  const Outcome outcome = run(R"(copy $cases/grow.ts --set log.format=auto --set log.path=%02d.ppm >&2
      for frame in *.ppm; do sed -n '2{p;q}' $frame; done >ours
      ffprobe -v error -show_entries frame=width,height -of csv=p=0 $cases/grow.ts | grep . | cut -d, -f1,2 | tr , ' ' | diff - ours &&
      uniq ours | wc -l)");
  EXPECT_EQ(outcome.out, "2\n") << outcome.err;
}

TEST_F(Video, CarriesTheRecordingsTimestamps) {
  ASSERT_TRUE(succeeds(run(R"(clip -vf "select='eq(n,0)+eq(n,1)+eq(n,7)+eq(n,30)'" -fps_mode vfr gaps.mkv)")));
  const std::string frames = frames_of("gaps.mkv");
  EXPECT_TRUE(frames.starts_with("0@0 1@40 2@280 3@1200 4 frames")) << frames;
}

TEST_F(Video, KeepsItsNumbersAfterDamageInTheMiddle) {
  for (const std::string name : {"a.mkv -c:v mjpeg -cluster_time_limit 100", "b.ts -c:v libx264 -g 5 -qp 5",
                                 "c.avi -c:v mjpeg", "d.mp4 -c:v libx264 -g 5 -qp 5"}) {
    const std::string file = name.substr(0, name.find(' '));
    ASSERT_TRUE(
        succeeds(run(fmt::format("clip {1} {0} && size=$(stat -c%s {0}) && dd if=/dev/zero of={0} bs=1 seek=$((size / "
                                 "2)) count=$((size / 8)) conv=notrunc",
                                 file, name.substr(file.size())))));
    const std::string frames = frames_of(file);
    EXPECT_CONTAINS(frames, " 49@1960 ") << file;
    EXPECT_CONTAINS(frames, "is damaged near frame") << file;
    EXPECT_CONTAINS(frames, " dropped;") << file;
  }
}

TEST_F(Video, FramesWithNoTimestampFollowAtTheUsualRate) {
  ASSERT_TRUE(succeeds(run("clip -c:v libx264 bare.h264 && clip -c:v mpeg2video -bf 2 late.mpg")));
  for (const char* file : {"bare.h264", "late.mpg"}) EXPECT_CONTAINS(frames_of(file), " 48@1920 49@1960 ") << file;
}

TEST_F(Video, LossesOfWhichFFmpegSaysNothingAreSeen) {
  ASSERT_TRUE(succeeds(run(
      R"(clip -c:v libx264 -g 1 -bsf:v 'noise=drop=eq(n\,45)' gap.ts && clip whole.mjpeg && head -c -200 whole.mjpeg >cut.mjpeg)")));
  EXPECT_CONTAINS(frames_of("gap.ts"), " 44@1760 46@1840 ");
  EXPECT_CONTAINS(frames_of("cut.mjpeg", "--set camera.on_damage=skip"), "and 1 dropped");
}

TEST_F(Video, AFrameThatIsPatchedUpIsSeenWithAnyNumberOfThreads) {
  ASSERT_TRUE(succeeds(run(R"(ff -f lavfi -i testsrc2=size=160x120:duration=1 -c:v libx264 -threads 1 whole.h264 &&
      start=$(ffprobe -v error -show_entries packet=pos -of csv=p=0 whole.h264 | sed -n 10p) &&
      head -c $((start + 60)) whole.h264 >cut.h264)")));
  ASSERT_TRUE(succeeds(run("ffmpeg -nostdin -i cut.h264 -f null - 2>&1 | grep concealing")));
  for (const std::string threads : {"1", "2", "4"}) {
    const std::string flag = "--set camera.threads=" + threads;
    EXPECT_EQ(frames_of("whole.h264", flag).find("damaged"), std::string::npos) << threads;
    EXPECT_CONTAINS(frames_of("cut.h264", flag), "is damaged near frame") << threads;
    EXPECT_CONTAINS(frames_of("cut.h264", flag + " --set camera.on_damage=skip"), "and 1 dropped") << threads;
  }
}

TEST_F(Video, AY4mStreamThatEndsInsideAFrameIsDamaged) {
  ASSERT_TRUE(succeeds(run("clip -pix_fmt yuv420p whole.y4m && head -c -100 whole.y4m >cut.y4m")));
  for (const char* command : {"copy whole.y4m", "cat whole.y4m | copy -"}) EXPECT_EQ(run(command).err, "") << command;
  for (const char* command : {"copy cut.y4m", "cat cut.y4m | copy -"})
    EXPECT_CONTAINS(run(command).err, "is damaged near frame") << command;
}

TEST_F(Video, ARecordingWithNoPaceHasNoLatestFrame) {
  const Outcome outcome = run(
      R"(sluice run copy.toml --set camera.source=$cases/vfr.mkv --set 'log.inputs={ frame = { from = "camera", take = "latest" } }')");
  EXPECT_CONTAINS(outcome.err, "camera has no pace of its own");
}

TEST_F(Video, ImagesThatWouldBeMisreadAreRefused) {
  cv::imwrite(folder / "signed.tif", cv::Mat(4, 4, CV_16S, -5));
  EXPECT_CONTAINS(run("copy $cases/anim.webp").err, "it is an animated WebP");
  EXPECT_CONTAINS(run("copy $cases/masks.bmp").err, "its colours are in an unusual order");
  EXPECT_CONTAINS(run("copy signed.tif").err, "its samples are signed");
  EXPECT_CONTAINS(run("mkdir in && clip -frames:v 2 -f apng in/1.png && copy in").err, "it is an animation");
  EXPECT_CONTAINS(run("copy $cases/bt709.mp4 --set camera.format=nv12 --set camera.width=2 --set camera.height=2").err,
                  "it is encoded");
}

TEST_F(Video, ADamagedImageKeepsTheFramesBeforeItOrIsSkipped) {
  ASSERT_TRUE(succeeds(run(
      "mkdir in && clip -frames:v 9 -start_number 0 in/%d.jpg && truncate -s 700 in/6.jpg && echo earlier >out.mkv")));
  const Outcome failed = run("copy in --set log.format=auto --set log.path=out.mkv");
  EXPECT_EQ(failed.status, 2);
  EXPECT_CONTAINS(failed.err, "what was done is kept in out.partial.mkv");
  EXPECT_EQ(run("cat out.mkv; frames_in out.partial.mkv").out, "earlier\n6\n");
  const std::string frames = frames_of("in", "--set camera.on_damage=skip");
  for (const char* part : {" 5@", " 7@", "6.jpg", "it is skipped", "and 1 dropped"}) EXPECT_CONTAINS(frames, part);
  EXPECT_EQ(frames.find(" 6@"), std::string::npos);
}

TEST_F(Video, RawFramesPassFromPipeToPipe) {
  const std::string raw = " --set camera.format=nv12 --set camera.width=64 --set camera.height=48";
  EXPECT_TRUE(succeeds(
      run("clip -f rawvideo -pix_fmt nv12 in.yuv && cat in.yuv | copy - --set log.path=-" + raw + " | cmp - in.yuv")));
  EXPECT_TRUE(succeeds(
      run("mkfifo pipe && { (sleep 0.3; cat in.yuv >pipe) & } && copy pipe" + raw + " && cmp out.raw in.yuv")));
  const Outcome cut = run("head -c 10000 in.yuv | copy -" + raw);
  EXPECT_CONTAINS(cut.err, "it ends 784 bytes into a frame of 4608; check format, width and height");
  EXPECT_EQ(folder.read("out.partial.raw"), folder.read("in.yuv").substr(0, 9216));
  EXPECT_CONTAINS(run("copy - <in.yuv").err, "raw frames need format, width and height");
}

TEST_F(Video, AStreamIsReadFromAPipeOrAUrlAndWrittenAsMotionJpeg) {
  folder.write("serve.py", R"(import http.server, threading, subprocess, sys
server = http.server.HTTPServer(("127.0.0.1", 0), http.server.SimpleHTTPRequestHandler)
threading.Thread(target=server.serve_forever, daemon=True).start()
sys.exit(subprocess.call(["sluice", "run", "copy.toml", "--set", f"camera.source=http://me:secret@127.0.0.1:{server.server_port}/{sys.argv[1]}"]))
)");
  ASSERT_TRUE(succeeds(run("clip in.ts && ff -i in.ts -f rawvideo -pix_fmt rgb24 expected.raw")));
  EXPECT_TRUE(succeeds(run("no_proxy=127.0.0.1 python3 serve.py in.ts && cmp out.raw expected.raw")));
  const Outcome absent = run("no_proxy=127.0.0.1 python3 serve.py none.ts");
  EXPECT_CONTAINS(absent.err, "cannot read http://127.0.0.1:");
  EXPECT_EQ(absent.err.find("secret"), std::string::npos);
  EXPECT_EQ(run("cat in.ts | copy - --set log.path=- --set log.format=mjpeg | frames_in -").out, "50\n");
}

TEST_F(Video, ASignalEndsTheWaitForASilentPipe) {
  for (const char* flags : {"", "--set camera.format=gray8 --set camera.width=2 --set camera.height=2"}) {
    EXPECT_EQ(run(fmt::format("rm -f pipe; mkfifo pipe; sluice run copy.toml --set camera.source=pipe {} >&2 & exec "
                              "3>pipe; sleep 0.2; kill $!; wait $!; echo $?",
                              flags))
                  .out,
              "130\n");
  }
}

TEST_F(Video, TheFasterOfTwoCamerasDropsFrames) {
  const Outcome outcome = run("sluice run $cases/two_rates.toml --frames 4");
  EXPECT_CONTAINS(outcome.out, "4 frames in");
  EXPECT_CONTAINS(outcome.out, " dropped;");
}

TEST_F(Video, APreviewIsReplacedInEachFrame) {
  EXPECT_TRUE(
      succeeds(run(R"(sluice run dive.toml --set logger.path=now.bmp --set logger.replace=true & until_recording now.bmp
      cp now.bmp before.bmp; while cmp -s now.bmp before.bmp; do sleep 0.02; done; kill $!; wait $!; [ $? = 130 ])")));
}

TEST_F(Video, CtrlCOnAPipeClosesEveryFileWhole) {
  const Outcome outcome = run(R"(mkfifo pipe; cat pipe >steered & reader=$!
      sluice run dive.toml --set manager.path=- >pipe & until_recording dive.partial.mkv
      kill $reader; sleep 0.05; kill -INT $!; wait $!; echo $?; ls dive*.mkv; [ $(frames_in dive.mkv) -ge $(wc -l <steered) ] && echo whole)");
  EXPECT_EQ(outcome.out, "130\ndive.mkv\nwhole\n") << outcome.err;
}

TEST_F(Video, IsKeptWhenTheSteeringProgramExits) {
  const Outcome outcome =
      run("sluice run dive.toml --set manager.path=- | head -5 >/dev/null; echo $?; [ $(frames_in dive.partial.mkv) "
          "-ge 5 ] && echo kept");
  EXPECT_EQ(outcome.out, "1\nkept\n");
  EXPECT_CONTAINS(outcome.err, "Broken pipe; what was done is kept in dive.partial.mkv");
}

TEST_F(Video, CanBePlayedAfterAKillOrAFullDisk) {
  ASSERT_TRUE(succeeds(run("sluice run dive.toml --frames 1")));
  for (const std::string ending : {"mkv", "mp4", "avi"}) {
    const std::string command = "sluice run dive.toml --set manager.path=/dev/null --set logger.path=dive." + ending;
    EXPECT_TRUE(succeeds(run(fmt::format(
        "{0} & until_recording dive.partial.{1}; kill -KILL $!; wait; [ $(frames_in dive.partial.{1}) -gt 0 ]", command,
        ending))));
    const Outcome full = run("ulimit -f 64; " + command);
    EXPECT_CONTAINS(full.err, "File too large; what was done is kept in dive.partial-2." + ending);
    const std::string failed_frame = full.err.substr(full.err.find("frame ") + 6);
    EXPECT_EQ(std::stoi(run("frames_in dive.partial-2." + ending).out), std::stoi(failed_frame)) << ending;
  }
}

}  // namespace
}  // namespace sluice::test
