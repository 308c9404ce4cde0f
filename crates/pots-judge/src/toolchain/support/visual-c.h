/* What solutions use of Visual C++'s own language and library. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef __cplusplus
#include <cstdio> /* If it came later, it would undo the macros below. */
#endif

#define __int64 long long
#define _TCHAR char
#define _tmain main
#define getch getchar
#define _getch getchar

/* This turns `void main()` into a declaration and an `int main()`. */
#define main(...) visual_c_unused(); int main(__VA_ARGS__)

/* Visual C++ writes %I64d for %lld. */
static const char *visual_c_format(const char *format) {
    static char copy[4096];
    char *size = copy;
    if (!strstr(format, "I64") || strlen(format) >= sizeof copy) return format;
    strcpy(copy, format);
    while ((size = strchr(size, '%'))) {
        size += 1 + strspn(size + 1, "-+ #*.0123456789");
        if (*size == '%') size++;
        else if (!strncmp(size, "I64", 3)) {
            memcpy(size, "ll", 2);
            memmove(size + 2, size + 3, strlen(size + 2));
        }
    }
    return copy;
}
#define scanf(format, ...) scanf(visual_c_format(format), ##__VA_ARGS__)
#define printf(format, ...) printf(visual_c_format(format), ##__VA_ARGS__)
#define scanf_s scanf
#define printf_s printf
