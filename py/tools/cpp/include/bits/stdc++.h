// GCC's header of everything. The slowest are added only for a program that names something in them.
#include <usual.h>
#ifdef WANTS_RARE_HEADERS
#include <bitset>
#include <complex>
#include <filesystem>
#include <forward_list>
#include <optional>
#include <random>
#include <regex>
#include <thread>
#include <variant>
#endif
