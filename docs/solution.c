/* UVa 10710, Chinese Shuffle: N-1 shuffles restore N cards just when 2^(N-1) = 1 (mod N). */
#include <stdio.h>

static int is_jimmy(unsigned long long n) {
    /* Both factors are below 2*10^9, so a product needs 64 bits. */
    unsigned long long power = 1, square = 2;
    for (unsigned long long exponent = n - 1; exponent > 0; exponent /= 2) {
        if (exponent % 2 == 1) {
            power = power * square % n;
        }
        square = square * square % n;
    }
    return power == 1;
}

int main(void) {
    long long n;
    while (scanf("%lld", &n) == 1 && n != -1) {
        printf("%lld is %sa Jimmy-number\n", n, is_jimmy(n) ? "" : "not ");
    }
    return 0;
}
