// With +mistake=N it makes that mistake. Otherwise it prints samples of types.sv as a .hex file has them, and integers.
module every_type;
  import sluice_pkg::*;

  int mistake;
  bit [127:0] wide;
  sluice_stream s, endless;  // The second is still open at the end

  initial begin
    if (!$value$plusargs("mistake=%d", mistake)) mistake = 0;
    if (mistake == 1) s = new("nowhere.sv");
    s = new("types.sv", 64'hFFFF_FFFF_FFFF_FFFF, 5, 9000);
    endless = new("classes.sv", .class_name("two"), .defines("LEAST=4  MOST=5"), .where("b != 4"), .ieee(1));
    repeat (20) begin
      endless.next();
      if (endless.get_int("b") != 5) $fatal(1, "b can only be 5");
    end
    if (mistake == 2) $display(s.get("wide"));
    repeat (mistake == 3 ? 9001 : 9000) begin
      s.next();
      s.get_wide(wide, "wide");
      $display("%0h %0h %0h %0h %0h %0h %0h; %0d %0d", wide, s.get("half"), s.get("narrow"), s.get("big"),
               s.get("x_size"), s.get("x", 0), s.get("x", 1), s.get_int("narrow"), s.get_int("big"));
    end
    if (mistake == 4) $display(s.get("wyde"));
    if (mistake == 5) $display(s.get("x"));
    if (mistake == 6) $display(s.get("x", 2));
    if (mistake == 7) $display(s.get("x", -1));
    if (mistake == 8) $display(s.get_int("half"));
    if (mistake == 9) $display(s.get("wide"));
    s.close();
    s.close();
    if (mistake == 10) s.next();
    $finish;
  end
endmodule
