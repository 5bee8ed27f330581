// Gives the multiplier the operands of each line of vectors.txt, and writes its answers to results.txt for
// `sluice check`. +rounding=N picks the mode.
module testbench #(
    parameter int E = 8,
    parameter int M = 23
);
  logic [E+M:0] a, b, result, read_a, read_b, expected_result;
  logic [4:0] flags, expected_flags;
  logic [2:0] rounding;
  int vectors, results;

  multiplier #(E, M) unit (.*);

  initial begin
    if (!$value$plusargs("rounding=%d", rounding)) rounding = 0;
    vectors = $fopen("vectors.txt", "r");
    results = $fopen("results.txt", "w");
    if (vectors == 0 || results == 0) $fatal(1, "cannot open vectors.txt and results.txt");
    while ($fscanf(vectors, "%h %h %h %h\n", read_a, read_b, expected_result, expected_flags) == 4) begin
      // Under Verilator, a change that $fscanf makes does not reach the unit.
      a = read_a;
      b = read_b;
      #1 $fdisplay(results, "%h %h %h %h", a, b, result, flags);
    end
    if (!$feof(vectors)) $fatal(1, "vectors.txt has a line that is no vector");
    $fclose(results);
  end
endmodule
