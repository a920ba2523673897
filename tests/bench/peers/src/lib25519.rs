//! lib25519's X25519. Few systems have the library, so it is loaded at run time.
//! Where it is absent, its times are infinite, and another peer counts instead.

use crate::bench::{best, seeds, x25519_input, Benches, ITEMS};
use crate::{sodium, Bytes32};
use std::ffi::{c_char, c_int, c_longlong, c_void, CStr};
use std::mem::transmute;

extern "C" {
    fn dlopen(file: *const c_char, mode: c_int) -> *mut c_void;
    fn dlsym(library: *mut c_void, name: *const c_char) -> *mut c_void;
}
const RTLD_NOW: c_int = 2;

type One = extern "C" fn(shared: *mut Bytes32, point: *const Bytes32, secret: *const Bytes32);
type Many = extern "C" fn(*mut Bytes32, secrets: *const Bytes32, *const Bytes32, c_longlong);

pub const BENCHES: Benches = &[
    ("lib25519-x25519", || {
        time_exchanges(c"lib25519_dh_x25519", |function, shared, secrets, points| {
            let one = unsafe { transmute::<*mut c_void, One>(function) };
            (0..ITEMS).for_each(|i| one(&mut shared[i], &points[i], &secrets[i]));
        })
    }),
    ("lib25519-x25519-batch", || {
        time_exchanges(c"lib25519_nPbatch_montgomery25519", |function, shared, secrets, points| {
            let many = unsafe { transmute::<*mut c_void, Many>(function) };
            many(shared.as_mut_ptr(), secrets.as_ptr(), points.as_ptr(), ITEMS as c_longlong);
        })
    }),
];

/// Times `all`, which must make every exchange with the named function, and checks its results.
fn time_exchanges(
    name: &CStr,
    all: fn(*mut c_void, &mut [Bytes32], &[Bytes32], &[Bytes32]),
) -> f64 {
    let library = unsafe { dlopen(c"lib25519.so.1".as_ptr(), RTLD_NOW) };
    if library.is_null() {
        eprintln!("peers: skipping lib25519, which is not installed");
        return f64::INFINITY;
    }
    let function = unsafe { dlsym(library, name.as_ptr()) };
    assert!(!function.is_null());

    let (secrets, points): (Vec<_>, Vec<_>) = seeds().map(|r| x25519_input(&r)).collect();
    let mut shared = [[0; 32]; ITEMS];
    let time = best(|| all(function, &mut shared, &secrets, &points));
    assert_eq!(Some(shared[ITEMS - 1]), sodium::x25519(&secrets[ITEMS - 1], &points[ITEMS - 1]));
    time
}
