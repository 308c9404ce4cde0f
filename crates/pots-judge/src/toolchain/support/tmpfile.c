/* The C library's tmpfile insists on /tmp, where a confined program may not write. This one is
   linked in its place, and uses the program's own folder. */
#include <stdio.h>

__attribute__((weak)) FILE *tmpfile(void) {
    FILE *file = fopen(".tmpfile", "w+b");
    remove(".tmpfile");
    return file;
}
