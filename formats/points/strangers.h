/* Files that people give as points and that hold none. */
#ifndef RAFTER_STRANGERS_H
#define RAFTER_STRANGERS_H

/* What the text is and what to do, to follow the file's name in a message; NULL where that cannot be told. */
const char *stranger_described(const char *text);

#endif
