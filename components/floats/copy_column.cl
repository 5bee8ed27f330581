kernel void copy_column(global uchar* column, global const uchar* table, ulong offset) {
  column[get_global_id(0)] = table[offset + get_global_id(0)];
}
