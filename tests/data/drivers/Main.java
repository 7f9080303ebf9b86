/**
 * Answers the input of `jimmy check --problem prime` with one of the written tests. The argument
 * is the test's number, I, and the test is the method testI.Primality.isPrimeI.
 */
final class Main {
    public static void main(String[] args) throws Exception {
        var test = Class.forName("test" + args[0] + ".Primality");
        var isPrime = test.getMethod("isPrime" + args[0], long.class);
        isPrime.setAccessible(true);
        var input = new java.io.BufferedReader(new java.io.InputStreamReader(System.in));
        var output = new StringBuilder();
        input.readLine();
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            boolean answer = (boolean) isPrime.invoke(null, Long.parseUnsignedLong(line));
            output.append(answer ? "Yes\n" : "No\n");
        }
        System.out.print(output);
    }
}
