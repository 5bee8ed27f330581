// Stands where your design goes.
module saturating_adder(input [11:0] a, b, output [11:0] sum);
  wire [12:0] whole = a + b;
  assign sum = whole[12] ? 12'hFFF : whole[11:0];
endmodule
