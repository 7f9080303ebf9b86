//! The written tests, as a library that may use neither `std` nor `unsafe`.

#![no_std]
#![forbid(unsafe_code)]

include!("code0");
include!("code1");
include!("code2");
include!("code3");
include!("code4");
include!("code5");
include!("code6");
include!("code7");
include!("code8");
include!("code9");
