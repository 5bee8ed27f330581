// An IEEE 754 multiplier for any format, with subnormals, the five roundings and the flags. It is combinational, and
// detects tininess after rounding.
module multiplier #(
    parameter int E = 8,  // Bits of the exponent
    parameter int M = 23  // Bits of the mantissa
) (
    input logic [E+M:0] a, b,
    input logic [2:0] rounding,  // near_even, minMag, min, max, near_maxMag
    output logic [E+M:0] result,
    output logic [4:0] flags  // Invalid, division by zero, overflow, underflow, inexact
);
  localparam int P = M + 1, BIAS = (1 << (E - 1)) - 1;
  localparam logic [E+M-1:0] INFINITY = {{E{1'b1}}, {M{1'b0}}}, QUIET = 1'b1 << (M - 1);

  function automatic logic [P-1:0] significand(logic [E+M:0] x);
    return {x[M+:E] != 0, x[M-1:0]};
  endfunction

  function automatic int exponent(logic [E+M:0] x);
    return x[M+:E] == 0 ? 1 : int'(x[M+:E]);
  endfunction

  function automatic int leading_zeros(logic [2*P-1:0] x);
    int count = 2 * P;
    for (int i = 0; i < 2 * P; i++) if (x[i]) count = 2 * P - 1 - i;
    return count;
  endfunction

  function automatic logic rounds_away(logic [2:0] mode, logic negative, logic odd, logic guard, logic sticky);
    case (mode)
      1: return 0;
      2: return negative && (guard || sticky);
      3: return !negative && (guard || sticky);
      4: return guard;
      default: return guard && (sticky || odd);
    endcase
  endfunction

  // Multiply, and bring the leading bit to the top.
  wire negative = a[E+M] ^ b[E+M];
  wire [2*P-1:0] product = significand(a) * significand(b);
  wire [2*P-1:0] normal = product << leading_zeros(product);
  wire signed [31:0] field = exponent(a) + exponent(b) - BIAS + 1 - leading_zeros(product);

  // A result below the normal range moves right, into a field that is wide enough to lose no bit.
  wire [31:0] shift = field >= 1 ? 0 : field < -P ? P + 1 : 1 - field;
  wire [3*P:0] aligned = {normal, {(P + 1) {1'b0}}} >> shift;
  wire [P-1:0] kept = aligned[3*P-:P];
  wire guard = aligned[2*P];
  wire sticky = |aligned[2*P-1:0];

  // The leading bit, and any carry out of it, add to the exponent.
  wire [E+1:0] base = field >= 1 ? field - 1 : 0;
  wire [E+M+1:0] rounded = {base, {M{1'b0}}} + kept + rounds_away(rounding, negative, kept[0], guard, sticky);
  wire overflows = rounded >= INFINITY;
  wire reaches_normal = field == 0 && &normal[P+:P] && rounds_away(rounding, negative, 1, normal[P-1], |normal[P-2:0]);
  wire is_tiny = field < 1 && !reaches_normal;
  wire is_inexact = guard || sticky;

  wire [E+M-1:0] size_a = a[E+M-1:0], size_b = b[E+M-1:0];
  wire has_nan = size_a > INFINITY || size_b > INFINITY;
  wire has_infinity = size_a == INFINITY || size_b == INFINITY;
  wire has_zero = size_a == 0 || size_b == 0;
  wire signals = (size_a > INFINITY && !a[M-1]) || (size_b > INFINITY && !b[M-1]);
  wire is_invalid = signals || (has_infinity && has_zero);
  wire [E+M-1:0] beyond = rounds_away(rounding, negative, 1, 1, 1) ? INFINITY : INFINITY - 1'b1;

  assign {result, flags} =
      has_nan || is_invalid ? {1'b0, INFINITY | QUIET, is_invalid, 4'b0000} :
      has_infinity          ? {negative, INFINITY, 5'b00000} :
      has_zero              ? {negative, {(E + M) {1'b0}}, 5'b00000} :
      overflows             ? {negative, beyond, 5'b00101} :
                              {negative, rounded[E+M-1:0], 3'b000, is_tiny && is_inexact, is_inexact};
endmodule
