//! What a kernel over 64-bit lanes is written against.

/// Vectors that a kernel keeps in flight: enough to fill the latency of a modular squaring.
pub(crate) const VECTORS: usize = 8;

/// A loop over `0..VECTORS`, written out so that the vectors stay in registers.
macro_rules! unrolled {
    ($v:ident => $body:block) => { unrolled!($v in [0 1 2 3 4 5 6 7] => $body) };
    ($v:ident in [$($index:literal)+] => $body:block) => {{$(
        let $v: usize = $index;
        $body
    )+}};
}

pub(crate) use unrolled;

/// Work with a vector version and a portable twin.
pub(crate) trait Kernel {
    fn portable(self);
    fn vector<S: Simd>(self, simd: S);
}

/// Operations on 64-bit lanes, which the `f` methods read as doubles.
/// A value of an implementing type proves that the CPU has its instructions.
pub(crate) trait Simd: Copy {
    const LANES: usize;
    type Vector: Copy;

    fn splat(self, value: u64) -> Self::Vector;
    /// The first `LANES` values.
    fn load(self, values: &[u64]) -> Self::Vector;
    /// One bit for each lane, set where the two are equal.
    fn equal(self, a: Self::Vector, b: Self::Vector) -> u64;
    fn shl(self, a: Self::Vector, bits: Self::Vector) -> Self::Vector;
    fn shr(self, a: Self::Vector, bits: Self::Vector) -> Self::Vector;
    fn high_half(self, a: Self::Vector) -> Self::Vector;
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn xor(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// The full product of the low halves, read as signed.
    fn mul_i32(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn fadd(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn fsub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn fmul(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn fdiv(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// a * b + c, rounded once.
    fn fmadd(self, a: Self::Vector, b: Self::Vector, c: Self::Vector) -> Self::Vector;
    /// a * b - c, rounded once.
    fn fmsub(self, a: Self::Vector, b: Self::Vector, c: Self::Vector) -> Self::Vector;
    /// c - a * b, rounded once.
    fn fnmadd(self, a: Self::Vector, b: Self::Vector, c: Self::Vector) -> Self::Vector;
}
