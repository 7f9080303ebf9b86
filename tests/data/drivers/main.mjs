// Answers the input of `jimmy check --problem prime` with one of the written tests. The argument
// is the test's number, I, and the test is the function isPrimeI of the module codeI.mjs.

import { readFileSync } from "node:fs";

const number = process.argv[2];
const isPrime = (await import(`./code${number}.mjs`))[`isPrime${number}`];
const numbers = readFileSync(0, "utf8").trim().split("\n").slice(1);
console.log(numbers.map((n) => (isPrime(BigInt(n)) ? "Yes" : "No")).join("\n"));
