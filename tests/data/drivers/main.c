// Answers the input of `jimmy check --problem prime` with one of the written tests. The argument
// is the test's number, I, and the test is the function isPrimeI of the file codeI.

// The tests come before the driver's headers, so that they must include what they need.
#include "code0"
#include "code1"
#include "code2"
#include "code3"
#include "code4"
#include "code5"
#include "code6"
#include "code7"
#include "code8"
#include "code9"

#include <inttypes.h>
#include <stdio.h>

int main(int argc, char **argv) {
    bool (*const tests[])(uint64_t) = {
        isPrime0, isPrime1, isPrime2, isPrime3, isPrime4,
        isPrime5, isPrime6, isPrime7, isPrime8, isPrime9,
    };
    uint64_t count, n;
    if (argc != 2 || scanf("%" SCNu64, &count) != 1) return 1;
    while (scanf("%" SCNu64, &n) == 1) puts(tests[argv[1][0] - '0'](n) ? "Yes" : "No");
    return 0;
}
