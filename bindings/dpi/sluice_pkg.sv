// Sluice's constrained-random samples in a testbench. Link with libsluice_dpi.so.
package sluice_pkg;
  import "DPI-C" function chandle sluice_dpi_open(string file, longint unsigned seed, longint unsigned first,
                                                  longint unsigned count, string class_name, string defines,
                                                  string where, bit ieee, int unsigned retries);
  import "DPI-C" function int sluice_dpi_next(chandle stream);
  import "DPI-C" function int sluice_dpi_bits(chandle stream, string name, int index, int room,
                                              output bit [127:0] bits);
  import "DPI-C" function int sluice_dpi_integer(chandle stream, string name, int index, output longint value);
  import "DPI-C" function void sluice_dpi_close(chandle stream);
  import "DPI-C" function string sluice_dpi_error();

  localparam int NO_INDEX = 32'h8000_0000;

  function automatic void sluice_check(bit succeeded);
    if (!succeeded) $fatal(1, "sluice: %s", sluice_dpi_error());
  endfunction

  // The samples that `sluice sample` draws, one at a time. Any error is fatal.
  class sluice_stream;
    local chandle handle;

    // With a count of 0 it has no end. `defines` is like "WIDTH=8 FAST=1", and `where` holds more constraints.
    function new(string file, longint unsigned seed = 0, longint unsigned first = 0, longint unsigned count = 0,
                 string class_name = "", string defines = "", string where = "", bit ieee = 0,
                 int unsigned retries = 1000);
      handle = sluice_dpi_open(file, seed, first, count, class_name, defines, where, ieee, retries);
      sluice_check(handle != null);
    endfunction

    // Goes on to the next sample, which at first is the first. There has to be one.
    function void next();
      int status = sluice_dpi_next(handle);
      sluice_check(status >= 0);
      if (status == 0) $fatal(1, "sluice: the stream has no more samples");
    endfunction

    // A variable's bits, or those of an array's element, with zeros above them.
    function bit [63:0] get(string name, int index = NO_INDEX);
      bit [127:0] bits;
      int status = sluice_dpi_bits(handle, name, index, 64, bits);
      sluice_check(status == 0);
      return bits[63:0];
    endfunction

    // The same for a wider variable, which not every simulator lets a method return.
    function void get_wide(output bit [127:0] bits, input string name, input int index = NO_INDEX);
      int status = sluice_dpi_bits(handle, name, index, 128, bits);
      sluice_check(status == 0);
    endfunction

    // An integer's value, with its sign.
    function longint get_int(string name, int index = NO_INDEX);
      longint value;
      int status = sluice_dpi_integer(handle, name, index, value);
      sluice_check(status == 0);
      return value;
    endfunction

    // Frees the device's memory before the simulation ends.
    function void close();
      sluice_dpi_close(handle);
      handle = null;
    endfunction
  endclass
endpackage
