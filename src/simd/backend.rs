//! Detects the back ends that this CPU has, and runs a kernel on one of them.

use std::fmt;
use std::str::FromStr;

use super::digits::DigitReader;
use super::lanes::{Kernel, Portable};
use super::shuffler::Shuffler;
use crate::error::Error;

#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
use super::neon::Neon;
#[cfg(target_arch = "x86_64")]
use super::x86;

/// A set of vector instructions that this CPU can run. It affects speed, and never a result.
///
/// The default is the widest back end that the CPU has. Any other is parsed from its name:
///
/// ```
/// let backend: jimmy::Backend = "portable".parse()?;
/// assert_eq!(backend.name(), "portable");
/// # Ok::<(), jimmy::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Backend(Isa);

/// An instruction set. An x86 variant holds the proof that the CPU has its instructions.
#[derive(Clone, Copy, Debug)]
enum Isa {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(x86::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(x86::Avx512),
    #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
    Neon,
}

/// A kernel on vectors of bytes, written once for every back end. The bytes are decimal text, or the
/// cards of a deck in the game of Mousetrap.
pub(crate) trait ByteKernel {
    type Output;

    /// Does the work with the byte operations of one back end. An implementation needs
    /// `#[inline(always)]`: see [`Backend::compiled`].
    fn run(self, bytes: impl DigitReader + Shuffler) -> Self::Output;
}

impl Backend {
    /// The name of every back end, whether or not this CPU can run it.
    pub const NAMES: [&'static str; 4] = ["portable", "avx2", "avx512", "neon"];

    /// Plain Rust, for any CPU.
    pub const PORTABLE: Backend = Backend(Isa::Portable);

    /// Every back end that this CPU can run, the widest last.
    pub fn available() -> impl Iterator<Item = Backend> {
        let detected = [
            Some(Isa::Portable),
            #[cfg(target_arch = "x86_64")]
            x86::Avx2::detect().map(Isa::Avx2),
            #[cfg(target_arch = "x86_64")]
            x86::Avx512::detect().map(Isa::Avx512),
            #[cfg(all(
                target_arch = "aarch64",
                target_feature = "neon",
                target_endian = "little"
            ))]
            Some(Isa::Neon),
        ];
        detected.into_iter().flatten().map(Backend)
    }

    /// This back end's entry in [`NAMES`](Self::NAMES).
    pub fn name(self) -> &'static str {
        let index = match self.0 {
            Isa::Portable => 0,
            #[cfg(target_arch = "x86_64")]
            Isa::Avx2(_) => 1,
            #[cfg(target_arch = "x86_64")]
            Isa::Avx512(_) => 2,
            #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
            Isa::Neon => 3,
        };
        Self::NAMES[index]
    }

    /// Runs a copy of `work` that is compiled with this back end's instructions.
    ///
    /// The compiler uses those instructions only in code that it inlines into the copy. So the
    /// closure, and each hot function that the closure calls, needs `#[inline(always)]`.
    #[inline]
    pub(crate) fn compiled<T>(self, work: impl FnOnce() -> T) -> T {
        match self.0 {
            Isa::Portable => work(),
            #[cfg(target_arch = "x86_64")]
            Isa::Avx2(simd) => simd.compiled(work),
            #[cfg(target_arch = "x86_64")]
            Isa::Avx512(simd) => simd.compiled(work),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
            Isa::Neon => work(),
        }
    }

    /// Runs [`Kernel::vector`] with this back end, or [`Kernel::portable`] if it has no vectors.
    #[inline]
    pub(crate) fn run(self, kernel: impl Kernel) {
        match self.0 {
            Isa::Portable => kernel.portable(),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
            Isa::Neon => kernel.vector(Neon),
            #[cfg(target_arch = "x86_64")]
            Isa::Avx2(simd) => simd.compiled(
                #[inline(always)]
                || kernel.vector(simd),
            ),
            #[cfg(target_arch = "x86_64")]
            Isa::Avx512(simd) => simd.compiled(
                #[inline(always)]
                || kernel.vector(simd),
            ),
        }
    }

    /// Runs a [`ByteKernel`]. AVX-512 uses the code of AVX2, as wider vectors would not help.
    #[inline]
    pub(crate) fn run_on_bytes<K: ByteKernel>(self, kernel: K) -> K::Output {
        // If `run_portably` were inlined, every back end would touch the portable kernel's pages of stack
        // as well as its own. The judge's kernel has seven such pages, and each costs a page fault.
        #[inline(never)]
        fn run_portably<K: ByteKernel>(kernel: K) -> K::Output {
            kernel.run(Portable)
        }

        match self.0 {
            Isa::Portable => run_portably(kernel),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
            Isa::Neon => kernel.run(Neon),
            #[cfg(target_arch = "x86_64")]
            Isa::Avx2(simd) => simd.compiled(
                #[inline(always)]
                || kernel.run(simd),
            ),
            #[cfg(target_arch = "x86_64")]
            Isa::Avx512(simd) => Self(Isa::Avx2(simd.avx2())).run_on_bytes(kernel),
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
        f.write_str(self.name())
    }
}

impl FromStr for Backend {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::available().find(|backend| backend.name() == name).ok_or_else(|| {
            let available = Self::available().map(|backend| backend.to_string()).collect();
            Error::Backend { name: name.to_owned(), available }
        })
    }
}

#[cfg(test)]
mod tests {
    use libm::fma;
    use rand::RngExt;

    use super::*;
    use crate::arith::plain::seeded;
    use crate::simd::Simd;

    /// Compares each vector operation with the scalar operation, lane by lane.
    struct EveryOperation;

    impl Kernel for EveryOperation {
        fn vector<S: Simd>(self, s: S) {
            let mut rng = seeded();
            let check = |name: &str, found, scalar: &dyn Fn(usize) -> u64| {
                let expected: [u64; 8] = std::array::from_fn(scalar);
                assert_eq!(s.equal(found, s.load(&expected)), (1 << S::LANES) - 1, "{name}");
                // `equal` must also notice a difference, here in lanes 1 and 7. Their mask is 0x82.
                assert_eq!(
                    s.equal(found, s.add(found, s.load(&[0, 1, 0, 0, 0, 0, 0, 1]))),
                    !0x82 % (1 << S::LANES)
                );
            };
            for _ in 0..200 {
                let [a, b]: [[u64; 8]; 2] = rng.random();
                let bits = b.map(|b| b % 64);
                let va = s.load(&a);
                let vb = s.load(&b);
                check("splat", s.splat(a[0]), &|_| a[0]);
                check("load_bytes", s.load_bytes(a.map(u64::to_le_bytes).as_flattened()), &|i| {
                    a[i]
                });
                check("shl", s.shl(va, s.load(&bits)), &|i| a[i] << bits[i]);
                check("shr", s.shr(va, s.load(&bits)), &|i| a[i] >> bits[i]);
                check("high_half", s.high_half(va), &|i| a[i] >> 32);
                check("add", s.add(va, vb), &|i| a[i].wrapping_add(b[i]));
                check("sub", s.sub(va, vb), &|i| a[i].wrapping_sub(b[i]));
                check("and", s.and(va, vb), &|i| a[i] & b[i]);
                check("select", s.select(va, vb, va), &|i| {
                    if a[i] >> 63 == 1 { b[i] } else { a[i] }
                });
                let (low, high) = s.zip(va, vb);
                let shuffled = |i: usize| [a, b][i % 2][i / 2];
                check("zip", low, &shuffled);
                check("zip", high, &|i| shuffled(S::LANES + i));
                check("unzip", s.unzip(low, high).0, &|i| a[i]);
                check("unzip", s.unzip(low, high).1, &|i| b[i]);
                let mut stored = [0; 9];
                s.store(va, &mut stored);
                assert!(stored[..S::LANES] == a[..S::LANES] && stored[S::LANES] == 0);
                check("xor", s.xor(va, vb), &|i| a[i] ^ b[i]);
                check("count_ones", s.count_ones(va), &|i| a[i].count_ones().into());
                let (sum, carry) = s.full_add(va, vb, s.splat(a[7]));
                check("full_add", sum, &|i| a[i] ^ b[i] ^ a[7]);
                check("full_add", carry, &|i| (a[i] & b[i]) | (a[7] & (a[i] | b[i])));
                check("mul_i32", s.mul_i32(va, vb), &|i| {
                    (i64::from(a[i] as i32) * i64::from(b[i] as i32)) as u64
                });

                let [x, y, z]: [[f64; 8]; 3] = rng.random();
                let [vx, vy, vz] = [x, y, z].map(|values| s.load(&values.map(f64::to_bits)));
                check("fadd", s.fadd(vx, vy), &|i| (x[i] + y[i]).to_bits());
                check("fsub", s.fsub(vx, vy), &|i| (x[i] - y[i]).to_bits());
                check("fmul", s.fmul(vx, vy), &|i| (x[i] * y[i]).to_bits());
                check("fdiv", s.fdiv(vx, vy), &|i| (x[i] / y[i]).to_bits());
                check("fmadd", s.fmadd(vx, vy, vz), &|i| fma(x[i], y[i], z[i]).to_bits());
                check("fmsub", s.fmsub(vx, vy, vz), &|i| fma(x[i], y[i], -z[i]).to_bits());
                check("fnmadd", s.fnmadd(vx, vy, vz), &|i| fma(-x[i], y[i], z[i]).to_bits());
            }
        }
    }

    #[test]
    fn a_name_parses_just_if_this_cpu_has_that_back_end() {
        let available: Vec<&str> = Backend::available().map(Backend::name).collect();
        assert_eq!(available[0], "portable");
        for name in Backend::NAMES.into_iter().chain(["sse2"]) {
            let parsed = name.parse::<Backend>().ok().map(|backend| backend.to_string());
            assert_eq!(parsed.as_deref(), available.contains(&name).then_some(name));
        }
    }

    #[test]
    fn every_operation_of_every_back_end_matches_the_scalar_operation() {
        for backend in Backend::available() {
            backend.run(EveryOperation);
        }
    }
}
