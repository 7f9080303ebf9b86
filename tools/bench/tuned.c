/* The contest solution of someone who cares for speed, as a yardstick: block reads and writes,
   its own parsing, and a Montgomery power. It takes numbers from 3 to 2^31. */
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { BLOCK = 1 << 16, LONGEST_ANSWER = 64 };

static char input[BLOCK], output[BLOCK + LONGEST_ANSWER];

static int is_jimmy(uint32_t cards) {
    if (cards % 2 == 0) {
        return 0;
    }
    /* This is 1/cards modulo 2^5. Each of Newton's steps doubles the number of right bits. */
    uint32_t inverse = 3 * cards ^ 2;
    for (int step = 0; step < 3; step++) {
        inverse *= 2 - cards * inverse;
    }
    /* A residue x is stored as x * 2^32 mod cards, so `one` is 2^32 mod cards. */
    uint32_t one = -cards % cards, power = one, exponent = cards - 1;
    for (int bit = 31 - __builtin_clz(exponent); bit >= 0; bit--) {
        /* Squares, and doubles if the bit is set. 2 * power fits in 32 bits, as cards < 2^31. */
        uint64_t product = (uint64_t)power * (power << (exponent >> bit & 1));
        uint32_t high = product >> 32, excess = (uint64_t)((uint32_t)product * inverse) * cards >> 32;
        power = high < excess ? high - excess + cards : high - excess;
    }
    return power == one;
}

int main(void) {
    static const char endings[2][32] = {" is not a Jimmy-number\n", " is a Jimmy-number\n"};
    size_t filled = 0, count;
    uint32_t cards = 0;
    while ((count = fread(input, 1, BLOCK, stdin)) > 0) {
        for (size_t at = 0; at < count; at++) {
            if (input[at] >= '0') {
                cards = 10 * cards + (input[at] - '0');
                output[filled++] = input[at];
            } else if (input[at] == '-') {
                goto done;
            } else if (cards > 0) {
                int verdict = is_jimmy(cards);
                memcpy(output + filled, endings[verdict], sizeof endings[0]);
                /* These are the lengths of the two endings. */
                filled += verdict ? 19 : 23;
                cards = 0;
                if (filled >= BLOCK) {
                    fwrite(output, 1, filled, stdout);
                    filled = 0;
                }
            }
        }
    }
done:
    return fwrite(output, 1, filled, stdout) != filled;
}
