// Drives the adder with samples through DPI-C, and logs what the design saw.
module testbench;
  import sluice_pkg::*;

  int log;
  bit [11:0] a, b, sum;
  saturating_adder adder(a, b, sum);

  initial begin
    automatic sluice_stream operands = new("operands.sv", 7);
    log = $fopen("dpi.hex", "w");
    repeat (1000) begin
      operands.next();
      a = 12'(operands.get("a"));
      b = 12'(operands.get("b"));
      #1 if (sum != (operands.get_int("overflows") == 1 ? 12'hFFF : a + b)) $fatal(1, "%0d + %0d is not %0d", a, b, sum);
      $fdisplay(log, "%h %h", adder.a, adder.b);
    end
    $fclose(log);
    $finish;
  end
endmodule
