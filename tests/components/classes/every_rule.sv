// One constraint for each way in which a value is drawn.
class every_rule;
  randc bit [2:0] turn;
  rand bit [31:0] low, high;
  rand bit [63:0] p, q, r;
  rand shortint rising[], spread[5];
  rand int area, w, h;
  rand bit [15:0] m, n;
  (* spread = "bits" *) rand f32 a, b;
  rand f32 x;

  constraint recounted { low < high; solve low before high; }
  constraint long_count { p < q; q < r; }
  constraint sorted { rising.size() inside {[0:4]}; foreach (rising[i]) if (i > 0) rising[i] >= rising[i-1]; }
  constraint differing { unique {spread}; spread[0] > 100; }
  constraint computed { w inside {[1:2000]}; h inside {[-9:9]}; area == w * h; }
  constraint checked { m * n % 3 == 1; }
  constraint aimed { a inside {[1:2]}; b inside {[1:2]}; $tail(a * b) == 4; }
  constraint afterwards { x inside {[0 : w]}; }
  let product = $mul(a, x, turn);
endclass
