// generate_CURVE HEADER OUTPUT [small]: writes the tables that HEADER declares. With `small`, it writes the sparse
// combs for a microcontroller instead of the usual ones.
#include "backend/table_writer.hpp"

#include <fstream>

int main(int argc, char** argv) {
  if (argc != 3 && argc != 4) return 2;
  std::ofstream out(argv[2]);
  out << "#include \"" << argv[1] << "\"\n";
  ellig::TableWriter writer(out, argc == 4);
  ellig::write_tables(writer);
  out.close();
  return out ? 0 : 1;
}
