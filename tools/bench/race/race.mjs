// Times the written test beside Node's own, and prints the median nanoseconds of a call to each.

import { deepStrictEqual } from "node:assert";
import { checkPrimeSync } from "node:crypto";
import { readFileSync } from "node:fs";

import { isPrime } from "./written.mjs";

const numbers = readFileSync(process.argv[2], "utf8").split("\n").map(BigInt);

function time(test, rounds) {
  const times = [];
  let answers;
  for (let round = 0; round < rounds; round++) {
    const began = process.cpuUsage();
    answers = numbers.map((n) => test(n));
    const { user, system } = process.cpuUsage(began);
    times.push((1000 * (user + system)) / numbers.length);
  }
  return { answers, nanoseconds: times.sort((a, b) => a - b)[rounds >> 1] };
}

const ours = time(isPrime, 7);
const theirs = time(checkPrimeSync, 1);
deepStrictEqual(ours.answers, theirs.answers);
console.log(JSON.stringify([ours.nanoseconds, theirs.nanoseconds]));
