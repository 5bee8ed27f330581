ushort magnitude(short dx, short dy) { return abs(dx) + abs(dy); }
