// Compiled once, when the site is built, and put before every C++ file.
#ifndef MAZETRACE_USUAL_H
#define MAZETRACE_USUAL_H
#include <algorithm>
#include <array>
#include <cassert>
#include <cctype>
#include <cfloat>
#include <chrono>
#include <climits>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <deque>
#include <fstream>
#include <functional>
#include <iomanip>
#include <iostream>
#include <iterator>
#include <limits>
#include <list>
#include <map>
#include <memory>
#include <numeric>
#include <queue>
#include <set>
#include <sstream>
#include <stack>
#include <stdexcept>
#include <string>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

// Whatever this uses is compiled ahead too, so that each program has less to compile.
namespace __mazetrace {
template <class Item>
void use_vector(Item item) {
  std::vector<Item> plain, sized(1), filled(1, item), listed = {item}, copied(plain);
  plain.push_back(item), plain.push_back(Item(item)), plain.pop_back(), plain.clear();
  plain.resize(1), plain.resize(1, item), plain.assign(1, item), plain = sized;
  item = plain[0], item = plain.at(0), item = plain.back(), item = plain.front();
  for (auto each : plain) item = each;
  const std::vector<Item> &fixed = plain;
  for (auto each : fixed) item = fixed[fixed.size() + fixed.empty()];
  std::reverse(plain.begin(), plain.end());
}

template <class... Items>
void use_vectors(Items... items) {
  (use_vector(items), ...);
  (use_vector(std::vector<Items>()), ...);
}

inline void use_the_usual() {
  using Pair = std::pair<int, int>;
  std::string text = "", name(text + "" + ' ' + text), filled(1, ' ');
  std::ifstream in(name), plain_in(""), later_in;
  std::ofstream out(name), plain_out(""), later_out;
  std::fstream both("", std::ios::in);
  std::stringstream words(text);
  std::istringstream read_words(text);
  in.open(name), out.open(name), in.close(), out.close(), std::getline(in, text);
  char symbol = text[text.find(' ') + text.find("") + text.length() + in.is_open()];
  in >> text >> symbol, in.get(symbol), text += symbol, text += name, text = text.substr(1);
  out << text << symbol << "" << (text == name) << (text != "") << std::setw(1) << std::endl;
  std::vector<char> row(text.begin(), text.end());
  use_vectors(' ', 0, true, Pair());
  use_vector(text);
  Pair at = std::make_pair(0, 0);
  std::set<Pair> seen;
  seen.insert(at), seen.insert({0, 0}), seen.erase(at), seen.count(at);
  std::map<Pair, Pair> parent;
  parent[at] = parent[{0, 0}], parent.count(at);
  std::queue<Pair> queue;
  queue.push(at), queue.push({0, 0}), at = queue.front(), queue.pop();
  std::stack<Pair> stack;
  stack.push(at), at = stack.top(), stack.pop();
}
}  // namespace __mazetrace
#endif
