// Operands for a saturating adder: half of them overflow.
class operands;
  rand bit overflows;
  rand bit [11:0] a, b;

  constraint goal { overflows == (a + b > 4095); }
endclass
