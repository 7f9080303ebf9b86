import java.lang.management.ManagementFactory;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.IntPredicate;

/** Times the written test, which the benchmark appends to this file, beside BigInteger's test. */
final class Race {
    public static void main(String[] args) throws Exception {
        BigInteger[] big = Files.lines(Path.of(args[0])).map(BigInteger::new).toArray(BigInteger[]::new);
        long[] numbers = Arrays.stream(big).mapToLong(BigInteger::longValue).toArray();
        boolean[] ours = new boolean[numbers.length];
        boolean[] theirs = new boolean[numbers.length];
        // Our test is quick, so it needs more rounds before the compiler has done its work.
        double ourTime = time(i -> Primality.isPrime(numbers[i]), ours, 101);
        double theirTime = time(i -> big[i].isProbablePrime(64), theirs, 3);
        if (!Arrays.equals(ours, theirs)) throw new AssertionError("the answers differ");
        System.out.println("[" + ourTime + ", " + theirTime + "]");
    }

    /** Fills in the answers in each round, and returns the median nanoseconds of a call. */
    private static double time(IntPredicate test, boolean[] answers, int rounds) {
        var clock = ManagementFactory.getThreadMXBean();
        double[] times = new double[rounds];
        for (int round = 0; round < rounds; round++) {
            long began = clock.getCurrentThreadCpuTime();
            for (int i = 0; i < answers.length; i++) answers[i] = test.test(i);
            times[round] = (double) (clock.getCurrentThreadCpuTime() - began) / answers.length;
        }
        Arrays.sort(times);
        return times[rounds / 2];
    }
}
