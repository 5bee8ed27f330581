kernel void slope(global float* frame, int width) {
  frame[get_global_id(1) * width + get_global_id(0)] = get_global_id(0) + get_global_id(1);
}

kernel void ones(global float* weights) { weights[get_global_id(0)] = 1; }
