/* The usual contest solution, as a yardstick: scanf, square-and-multiply, printf. */
#include <stdio.h>

static long long power_of_two(long long exponent, long long modulus) {
    long long power = 1;
    for (long long square = 2; exponent > 0; exponent /= 2) {
        if (exponent % 2 == 1) {
            power = power * square % modulus;
        }
        square = square * square % modulus;
    }
    return power;
}

int main(void) {
    long long cards;
    while (scanf("%lld", &cards) == 1 && cards > 0) {
        printf("%lld ", cards);
        puts(power_of_two(cards - 1, cards) == 1 ? "is a Jimmy-number" : "is not a Jimmy-number");
    }
    return 0;
}
