//! Vector back ends, chosen at run time.
//!
//! An algorithm is written once, either over the [`Simd`] trait or as plain loops that
//! [`Backend::compiled`] lets the compiler vectorise for each instruction set.

// Only x86-64 has vector back ends; elsewhere the generic kernels have no caller.
#![cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]

#[cfg(target_arch = "x86_64")]
mod x86;

use std::fmt;
use std::str::FromStr;

use crate::Error;
#[cfg(target_arch = "x86_64")]
pub(crate) use x86::Avx2;
#[cfg(not(target_arch = "x86_64"))]
pub(crate) type Avx2 = std::convert::Infallible;

/// An instruction set that this CPU can run. Results never depend on it.
///
/// The default is the widest one; `"portable"`, `"avx2"` and `"avx512"` parse.
#[derive(Clone, Copy, Debug)]
pub struct Backend(Level);

#[derive(Clone, Copy, Debug)]
enum Level {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(x86::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(x86::Avx512),
}

impl Backend {
    /// Plain Rust, for any CPU.
    pub const PORTABLE: Backend = Backend(Level::Portable);

    /// Every back end that this CPU can run, the widest last.
    pub fn available() -> impl Iterator<Item = Backend> {
        let levels = [
            Some(Level::Portable),
            #[cfg(target_arch = "x86_64")]
            x86::Avx2::detect().map(Level::Avx2),
            #[cfg(target_arch = "x86_64")]
            x86::Avx512::detect().map(Level::Avx512),
        ];
        levels.into_iter().flatten().map(Backend)
    }

    /// Runs `work` with this back end's instructions enabled. They reach only
    /// what is inlined, so the closure and its hot callees need `#[inline(always)]`.
    #[inline]
    pub(crate) fn compiled<T>(self, work: impl FnOnce() -> T) -> T {
        match self.0 {
            Level::Portable => work(),
            #[cfg(target_arch = "x86_64")]
            Level::Avx2(simd) => simd.compiled(work),
            #[cfg(target_arch = "x86_64")]
            Level::Avx512(simd) => simd.compiled(work),
        }
    }

    /// Runs the kernel's version for this back end.
    #[inline]
    pub(crate) fn run(self, kernel: impl Kernel) {
        match self.0 {
            Level::Portable => kernel.portable(),
            #[cfg(target_arch = "x86_64")]
            Level::Avx2(simd) => simd.compiled(
                #[inline(always)]
                || kernel.vector(simd),
            ),
            #[cfg(target_arch = "x86_64")]
            Level::Avx512(simd) => simd.compiled(
                #[inline(always)]
                || kernel.vector(simd),
            ),
        }
    }

    /// The proof of AVX2, for work that wider vectors would not help.
    pub(crate) fn avx2(self) -> Option<Avx2> {
        match self.0 {
            Level::Portable => None,
            #[cfg(target_arch = "x86_64")]
            Level::Avx2(simd) => Some(simd),
            #[cfg(target_arch = "x86_64")]
            Level::Avx512(simd) => Some(simd.avx2()),
        }
    }
}

impl Default for Backend {
    fn default() -> Self {
        Self::available().last().unwrap_or(Self::PORTABLE)
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.0 {
            Level::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Level::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Level::Avx512(_) => "avx512",
        })
    }
}

impl FromStr for Backend {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::available().find(|backend| backend.to_string() == name).ok_or_else(|| {
            let available = Self::available().map(|backend| backend.to_string()).collect();
            Error::Backend { name: name.to_owned(), available }
        })
    }
}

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

/// Asks for the cache line of `bytes[index]` ahead of its use.
#[inline(always)]
pub(crate) fn prefetch(bytes: &[u8], index: usize) {
    #[cfg(target_arch = "x86_64")]
    x86::prefetch(bytes.as_ptr().wrapping_add(index));
    #[cfg(not(target_arch = "x86_64"))]
    let _ = (bytes, index);
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::arith::plain::seeded;

    /// Holds each operation against its scalar twin, lane by lane.
    struct EveryOperation;

    impl Kernel for EveryOperation {
        fn portable(self) {}

        fn vector<S: Simd>(self, s: S) {
            let mut rng = seeded();
            let check = |name: &str, found, twin: &dyn Fn(usize) -> u64| {
                let expected: [u64; 8] = std::array::from_fn(twin);
                assert_eq!(s.equal(found, s.load(&expected)), (1 << S::LANES) - 1, "{name}");
                assert_eq!(
                    s.equal(found, s.add(found, s.load(&[0, 1, 0, 0, 0, 0, 0, 1]))),
                    !0x82 % (1 << S::LANES)
                );
            };
            for _ in 0..200 {
                let [a, b]: [[u64; 8]; 2] = rng.random();
                let bits = b.map(|b| b % 64);
                let (va, vb) = (s.load(&a), s.load(&b));
                check("splat", s.splat(a[0]), &|_| a[0]);
                check("shl", s.shl(va, s.load(&bits)), &|i| a[i] << bits[i]);
                check("shr", s.shr(va, s.load(&bits)), &|i| a[i] >> bits[i]);
                check("high_half", s.high_half(va), &|i| a[i] >> 32);
                check("add", s.add(va, vb), &|i| a[i].wrapping_add(b[i]));
                check("sub", s.sub(va, vb), &|i| a[i].wrapping_sub(b[i]));
                check("and", s.and(va, vb), &|i| a[i] & b[i]);
                check("xor", s.xor(va, vb), &|i| a[i] ^ b[i]);
                check("mul_i32", s.mul_i32(va, vb), &|i| {
                    (i64::from(a[i] as i32) * i64::from(b[i] as i32)) as u64
                });

                let [x, y, z]: [[f64; 8]; 3] = rng.random();
                let [vx, vy, vz] = [x, y, z].map(|values| s.load(&values.map(f64::to_bits)));
                check("fadd", s.fadd(vx, vy), &|i| (x[i] + y[i]).to_bits());
                check("fsub", s.fsub(vx, vy), &|i| (x[i] - y[i]).to_bits());
                check("fmul", s.fmul(vx, vy), &|i| (x[i] * y[i]).to_bits());
                check("fdiv", s.fdiv(vx, vy), &|i| (x[i] / y[i]).to_bits());
                check("fmadd", s.fmadd(vx, vy, vz), &|i| x[i].mul_add(y[i], z[i]).to_bits());
                check("fmsub", s.fmsub(vx, vy, vz), &|i| x[i].mul_add(y[i], -z[i]).to_bits());
                check("fnmadd", s.fnmadd(vx, vy, vz), &|i| (-x[i]).mul_add(y[i], z[i]).to_bits());
            }
        }
    }

    #[test]
    fn every_operation_of_every_back_end_matches_its_scalar_twin() {
        Backend::available().for_each(|backend| backend.run(EveryOperation));
    }
}
