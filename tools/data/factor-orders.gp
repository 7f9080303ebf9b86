\\ Finds the primes modulo which 2 has order L, by factoring the cyclotomic number Phi_L(2).
\\ For L = 23 that number is 47 * 178481. README.md in this folder has the command to run.
\\
\\ The search for pseudoprimes needs every such prime below 2^64. So each larger factor gets a proof
\\ that no prime below 2^64 divides it. The output has three sorts of line:
\\
\\   order L: the primes below 2^64 that have order L
\\   large L: the factors of Phi_L(2) above 2^64
\\   rough C: some divisors of C - 1, which prove that C has no prime factor below 2^64
\\
\\ C is a factor on a "large" line, or a divisor above 2^64 on another "rough" line. The comment on
\\ prove_rough explains the proof.
\\
\\ Effort is counted in steps and elliptic curves, never in time, so every run prints the same. An
\\ order that this effort does not finish is left out. The search for pseudoprimes is then slower,
\\ but its results are the same.

WORD = 2^64;
\\ Trial division goes up to this bound.
TRIAL_BOUND = 10^6;
\\ A composite of at most this many bits is factored completely, by the quadratic sieve if need be.
COMPLETE_BITS = 235;
\\ This takes the place of COMPLETE_BITS when C - 1 is factored for a proof. It is lower, because a
\\ proof seldom needs all the factors of C - 1.
PROOF_COMPLETE_BITS = 190;
\\ An order is skipped if a piece of Phi_L(2) has more bits than this. A piece is the whole number,
\\ or one of its two Aurifeuillian factors.
MAX_PIECE_BITS = 700;
\\ Pollard's p - 1 method finds a prime p if p - 1 has no prime power above this bound.
P_MINUS_1_BOUND = 10^6;
\\ The elliptic curve method gets this many rounds on a composite. A round tries from 8 to 64 curves,
\\ by the size of the composite.
CURVE_ROUNDS = 2;
\\ The first-stage bound of each curve. It suits factors of about 20 digits.
CURVE_BOUND = 11000;

\\ PARI has its own elliptic curve method, and this makes it callable. Its arguments are the number,
\\ the number of rounds, a seed for the curves and the first-stage bound.
install(Z_ECM, "GLLU", ecm_divisor);
\\ That function returns a null pointer if it finds no divisor, and gp would crash on one. Under this
\\ second name its result is read as an integer, which is 0 for a null pointer.
install(Z_ECM, "lGLLU", ecm_succeeds);

\\ Pollard's p - 1 method. Returns a proper divisor of n, or 0. The base is 3, because 2 has the same
\\ order L modulo every prime of a piece, so its powers would reach 1 modulo all of them at once.
p_minus_1(n) =
{
  my(power = Mod(3, n), divisor, count = 0);
  forprime(q = 2, P_MINUS_1_BOUND,
    power = power^(q^logint(P_MINUS_1_BOUND, q));
    \\ A gcd after every 100 primes seldom catches two factors of n at once.
    if(count++ % 100 == 0,
      divisor = gcd(lift(power) - 1, n);
      if(divisor > 1, return(if(divisor < n, divisor, 0)))));
  0;
}

\\ A proper divisor of the composite n, or 0 if the fixed effort finds none.
find_divisor(n) =
{
  my(divisor = p_minus_1(n));
  if(divisor, return(divisor));
  \\ The seed is fixed, so both calls try the same curves.
  if(!ecm_succeeds(n, CURVE_ROUNDS, 1, CURVE_BOUND), return(0));
  divisor = ecm_divisor(n, CURVE_ROUNDS, 1, CURVE_BOUND);
  if(divisor < n, divisor, 0);
}

\\ The distinct factors of n that the fixed effort finds, ascending. Some may be composite. A factor
\\ of at most complete_bits bits is always split into primes.
bounded_factors(n, complete_bits) =
{
  my(waiting = List(Vec(factor(n, TRIAL_BOUND)[, 1])), finished = List(), m, divisor);
  while(#waiting,
    m = waiting[#waiting];
    listpop(~waiting);
    if(ispseudoprime(m), listput(~finished, m); next);
    if(exponent(m) < complete_bits, foreach(factor(m)[, 1], p, listput(~finished, p)); next);
    divisor = find_divisor(m);
    if(divisor, listput(~waiting, divisor); listput(~waiting, m / divisor), listput(~finished, m)));
  Set(finished);
}

\\ Phi_L(2) without the primes of L. If L = 4 (mod 8), Aurifeuille's identity splits it in two.
pieces(L) =
{
  my(n = polcyclo(L, 2), h = L / 4, half);
  n /= gcd(n, L);
  if(L % 8 != 4, return([n]));
  half = gcd(n, 2^h + 2^((h + 1) / 2) + 1);
  [half, n / half];
}

output_line(label, key, values) = strjoin(concat([Str(label, " ", key, ":")], values), " ");
primes_below_word(factors) = select(q -> q < WORD && isprime(q), factors);
\\ The largest divisor of n that has only the given primes.
part_made_of(n, some_primes) = vecprod([q^valuation(n, q) | q <- some_primes]);

\\ The lines that prove that the probable prime c has no prime factor below 2^64, or 0 if the fixed
\\ effort finds no proof.
\\
\\ By Pocklington's argument, each prime factor of c is 1 modulo the factored part of c - 1. So it is
\\ enough that this part exceeds 2^64. It may consist of primes below 2^64, or of one larger factor
\\ that has such a proof of its own. tests/library/record.rs checks every proof.
prove_rough(c) =
{
  my(factors = Vec(factor(c - 1, TRIAL_BOUND)[, 1]), small = primes_below_word(factors), lines);
  if(part_made_of(c - 1, small) < WORD,
    factors = bounded_factors(c - 1, PROOF_COMPLETE_BITS);
    small = primes_below_word(factors));
  if(part_made_of(c - 1, small) >= WORD, return([output_line("rough", c, small)]));
  foreach(Vecrev(factors), q,
    if(q > WORD && ispseudoprime(q) && (lines = prove_rough(q)),
      return(concat(lines, [output_line("rough", c, [q])]))));
  0;
}

\\ Prints the lines of one order and returns 1. If the fixed effort does not finish the order, it
\\ prints nothing and returns 0.
factor_order(L) =
{
  my(found = [], proofs = [], proof, large);
  foreach(pieces(L), n,
    if(exponent(n) > MAX_PIECE_BITS, return(0));
    found = setunion(found, bounded_factors(n, COMPLETE_BITS));
    if(#select(m -> !ispseudoprime(m), found), return(0)));
  large = select(p -> p > WORD, found);
  foreach(large, c,
    proof = prove_rough(c);
    if(!proof, return(0));
    proofs = concat(proofs, proof));
  print(output_line("order", L, select(p -> p < WORD, found)));
  foreach(proofs, text, print(text));
  if(#large, print(output_line("large", L, large)));
  1;
}

\\ Prints the lines of an order that is known to be within reach. The number of curves grows until
\\ they are enough.
finish_order(L) =
{
  local(CURVE_ROUNDS = CURVE_ROUNDS);
  while(!factor_order(L), CURVE_ROUNDS *= 4);
}

\\ Prints the lines of exactly the orders that a file such as factored_orders.txt has.
remake_orders(path) =
{
  foreach(readstr(path), text,
    if(Vec(text)[1] != "#", finish_order(eval(strsplit(text, ":")[1]))));
}

\\ A piece has up to L bits for odd L, L/4 bits for L = 4 (mod 8), and L/2 bits for any other L. This
\\ is the largest order, in the same one of those three classes as L, whose pieces are sure to have
\\ at most MAX_PIECE_BITS bits.
largest_order_like(L) = MAX_PIECE_BITS * if(L % 2, 1, L % 8 == 4, 4, 2);

\\ Prints the lines of those orders that the fixed effort finishes.
factor_orders(orders) = foreach(orders, L, if(L <= largest_order_like(L), factor_order(L)));
