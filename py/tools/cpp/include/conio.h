// Windows' console. Nobody waits for a key.
#pragma once
static inline int getch(void) { return '\r'; }
static inline int _getch(void) { return '\r'; }
static inline void clrscr(void) {}
