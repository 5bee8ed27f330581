// The code a of an e8m0 scale.
class from_scale_vectors;
  rand bit [7:0] a;
  constraint weights { a dist {0 := 16, [1 : 253] := 1, 254 := 16, 255 := 16}; }
endclass
