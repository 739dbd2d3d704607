// try, catch and throw. Clang compiles them to calls that its WebAssembly library leaves out.
// The names and the table are those of the Itanium C++ ABI.
#include <cstdarg>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <ios>
#include <new>
#include <stdexcept>
#include <typeinfo>

namespace {

// The first virtual functions of libc++abi's own kind of type_info.
struct Catcher : std::type_info {
  virtual void unused1() const = 0;
  virtual void unused2() const = 0;
  virtual bool can_catch(const std::type_info *thrown, void *&object) const = 0;
};

// It stands just before the thrown object.
struct alignas(16) Header {
  const std::type_info *type;
  void *(*destroy)(void *);
  void *as_caught;
  Header *outer;  // the exception whose handler this one's handler is inside
  int handlers;
  bool is_rethrown;
};

Header *innermost;

bool catches(const std::type_info *wanted, Header *thrown) {
  thrown->as_caught = thrown + 1;
  return !wanted || static_cast<const Catcher *>(wanted)->can_catch(thrown->type, thrown->as_caught);
}

int number(const uint8_t *&at, bool is_signed = false) {
  int value = 0, shift = 0;
  do {
    value |= (*at & 127) << shift;
    shift += 7;
  } while (*at++ & 128);
  return is_signed && (at[-1] & 64) ? value - (1 << shift) : value;
}

}  // namespace

extern "C" {

__attribute__((import_module("host"), import_name("raised"))) void raised(const char *type,
                                                                          const char *what);

struct {
  int pad;
  const uint8_t *table;
  int choice;
} __wasm_lpad_context;

// Chooses which of a try's catches is run, if any.
int _Unwind_CallPersonality(Header *thrown) {
  const uint8_t *at = __wasm_lpad_context.table + 2;
  int to_types = at[-1] == 0xff ? 0 : number(at);
  auto types = reinterpret_cast<const std::type_info *const *>(at + to_types);
  int to_actions = number(++at), action = 0;
  const uint8_t *actions = at + to_actions;
  for (int pad = 0; pad <= __wasm_lpad_context.pad; pad++) number(at), action = number(at);
  __wasm_lpad_context.choice = 0;
  for (at = actions + action - 1; action;) {
    int type = number(at, true);
    if (type > 0 && catches(types[-type], thrown)) return __wasm_lpad_context.choice = type;
    const uint8_t *link = at;
    at += action = number(link, true);
  }
  return 0;
}

void *__cxa_allocate_exception(size_t size) noexcept {
  return static_cast<Header *>(calloc(1, sizeof(Header) + size)) + 1;
}

void __cxa_free_exception(void *object) noexcept { free(static_cast<Header *>(object) - 1); }

void __cxa_throw(void *object, std::type_info *type, void *(*destroy)(void *)) {
  Header *thrown = static_cast<Header *>(object) - 1;
  thrown->type = type;
  thrown->destroy = destroy;
  bool has_message = catches(&typeid(std::exception), thrown);
  raised(type->name(), has_message ? static_cast<std::exception *>(thrown->as_caught)->what() : "");
  __builtin_wasm_throw(0, thrown);
}

void __cxa_rethrow() {
  if (!innermost) abort();
  innermost->is_rethrown = true;
  __builtin_wasm_throw(0, innermost);
}

void *__cxa_get_exception_ptr(void *thrown) noexcept {
  return static_cast<Header *>(thrown)->as_caught;
}

void *__cxa_begin_catch(void *pointer) noexcept {
  Header *thrown = static_cast<Header *>(pointer);
  thrown->is_rethrown = false;
  if (!thrown->handlers++) {
    thrown->outer = innermost;
    innermost = thrown;
  }
  return thrown->as_caught;
}

void __cxa_end_catch() {
  Header *thrown = innermost;
  if (--thrown->handlers) return;
  innermost = thrown->outer;
  if (thrown->is_rethrown) return;
  if (thrown->destroy) thrown->destroy(thrown + 1);
  free(thrown);
}

// The compiled part of the library calls this where it should throw, as in stoi("x").
void instead_of_throwing(const char *format, ...) asm("_ZNSt3__222__libcpp_verbose_abortEPKcz");
void instead_of_throwing(const char *format, ...) {
  va_list rest;
  va_start(rest, format);
  const char *what = strstr(format, "with message") ? va_arg(rest, const char *) : "";
  auto is = [&](const char *name) { return !strncmp(format, name, strlen(name)); };
  if (is("out_of_range")) throw std::out_of_range(what);
  if (is("invalid_argument")) throw std::invalid_argument(what);
  if (is("length_error")) throw std::length_error(what);
  if (is("overflow_error")) throw std::overflow_error(what);
  if (is("ios_base::failure")) throw std::ios_base::failure(what);
  if (is("bad_alloc") || is("bad_array")) throw std::bad_alloc();
  throw std::runtime_error(*what ? what : format);
}
}
