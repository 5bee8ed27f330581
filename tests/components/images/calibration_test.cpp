#include "libraries/formats/calibration/calibration.hpp"

#include "tests/support/support.hpp"

namespace sluice::test {
namespace {

calibration::Camera camera_in(const std::string& text) {
  return calibration::read_camera(Folder().write("lens.yaml", text));
}

std::string fault_in(const std::string& text) {
  return error_of<InputError>([&] { camera_in(text); });
}

const std::string matrix_line = "camera_matrix: [500, 0, 320, 0, 400, 240, 0, 0, 1]\n";

TEST(Calibration, IsReadAsPeopleSaveIt) {
  for (const char* text :
       {"\xEF\xBB\xBF%YAML:1.0\r\ncameraMatrix: !!opencv-matrix\r\n   rows: 3\r\n   cols: 3\r\n   dt: d\r\n"
        "   data: [ 5.e+02, 0., 320., 0.,\r\n       400., 240., 0., 0., 1. ]\r\ndistCoeffs: [ -2.5e-01, 0., 0., 0. "
        "]\r\n",
        "camera_matrix:\n- [500, 0, 320]\n- [0, 400, 240]\n- [0, 0, 1]\ndist_coeff:\n- - -0.25\n  - 0\n  - 0\n  - 0\n  "
        "- 0\n",
        "header:\n  seq: 7\nheight: 480\nwidth: 640\ndistortion_model: \"plumb_bob\"\nD: [-0.25, 0, 0, 0, 0]\n"
        "K: [500, 0, 320, 0, 400, 240, 0, 0, 1]\nR: [1, 0, 0, 0, 1, 0, 0, 0, 1]\nP: [500, 0, 320, 0, 0, 400, 240, 0, "
        "0, 0, 1, 0]\n---\n",
        "{\n\t\"mtx\": [[500, 0, 320], [0, 400, 240], [0, 0, 1]],\n\t\"dist\": [[-0.25, 0, 0, 0, 0]]\n}"}) {
    const calibration::Camera camera = camera_in(text);
    EXPECT_EQ(camera.matrix[1][1], 400) << text;
    EXPECT_EQ(camera.distortion[0], -0.25) << text;
    EXPECT_DOUBLE_EQ(camera.pixels_to_rays[0][2], -320.0 / 500) << text;
  }
}

TEST(Calibration, TellsAFisheyeOrSaysThatItCannot) {
  const std::string lens = "Camera_Matrix: [500, 0, 320, 0, 400, 240, 0, 0, 1]\nD: [0.1, 0, 0, 0]\nDIM: [640, 480]\n";
  EXPECT_TRUE(camera_in(lens + "camera_model: equidistant").is_fisheye);
  EXPECT_TRUE(camera_in(lens + "camera_model: pinhole\ndistortion_model: equidistant").is_fisheye);
  EXPECT_FALSE(camera_in(lens + "fisheye_model: 0").may_be_fisheye);
  EXPECT_TRUE(camera_in(lens).may_be_fisheye);
  EXPECT_EQ(camera_in(lens).size, Shape::image(640, 480));
}

TEST(Calibration, NamesWhatIsBrokenAndWhere) {
  EXPECT_CONTAINS(fault_in(""), "lens.yaml: camera_matrix is missing");
  EXPECT_CONTAINS(fault_in(matrix_line), "lens.yaml: distortion_coefficients is missing");
  EXPECT_CONTAINS(fault_in(matrix_line + "D: [0, 0, 0]"), "lens.yaml:2: D has 3 numbers, and should have 4 or 5");
  EXPECT_CONTAINS(fault_in(matrix_line + "D: [0, .Nan, 0, 0]"),
                  "lens.yaml:2: D holds '.Nan', which is no finite number");
  EXPECT_CONTAINS(fault_in(matrix_line + "D: [0, 0, 0,"), "this is not YAML");
  EXPECT_CONTAINS(fault_in(matrix_line + matrix_line), "lens.yaml:2: 'camera_matrix' says again");
  EXPECT_CONTAINS(fault_in(matrix_line + "distortion_model: fov"), "lens.yaml:2: distortion_model is 'fov'");
  EXPECT_CONTAINS(fault_in(matrix_line + "D: [0, 0, 0, 0]\nimage_width: 640"), "image_height is missing");
  EXPECT_CONTAINS(fault_in(matrix_line + "D: [0, 0, 0, 0]\nrectification_matrix: [0, 0, 0, 0, 0, 0, 0, 0, 0]"),
                  "is no rotation");
  EXPECT_CONTAINS(fault_in("K: [500, 0, 0, 0, 400, 0, 320, 240, 1]"), "lens.yaml:1: K should be [fx, 0, cx;");
  EXPECT_CONTAINS(fault_in("K: [0, 0, 0, 0, 0, 0, 0, 0, 0]"), "with focal lengths above 0");
  EXPECT_CONTAINS(fault_in("<opencv_storage>\n<camera_matrix><data>1 2"), "lens.yaml:2: this is not XML");
}

}  // namespace
}  // namespace sluice::test
