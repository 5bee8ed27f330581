// Copies a column out of the samples' cells. `numbers` lists the cells of one row from `first` on, with -1 for zero.
kernel void gather(global uchar* column, uint value_bytes, uint length, const global int* numbers, uint first,
                   const global ulong* cells, ulong row_step, ulong cell_step) {
  const uint place = get_global_id(0), row = length == 1 ? place : place / length;
  const int number = numbers[first + place - row * length];
  const ulong value = number < 0 ? 0 : cells[row * row_step + number * cell_step];
  if (value_bytes == 1) column[place] = value;
  if (value_bytes == 2) ((global ushort*)column)[place] = value;
  if (value_bytes == 4) ((global uint*)column)[place] = value;
  if (value_bytes == 8) ((global ulong*)column)[place] = value;
}
