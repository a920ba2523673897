//! Graviola's ML-KEM-768, which is plain. Its random bytes are given to it.

use crate::bench::{next, plain, time, Benches};
use crate::Bytes32;
use graviola::key_agreement::mlkem768::{Ciphertext, DecapKey, EncapKey, Message};

pub const BENCHES: Benches = &[
    ("graviola-mlkem768-keygen", || plain(public)),
    ("graviola-mlkem768-encapsulate", || {
        time(|r| (public(r), next(r)), |(k, r)| encapsulate(k, r))
    }),
    ("graviola-mlkem768-decapsulate", || {
        let (key, its_public) = (secret(&[1; 32]), public(&[1; 32]));
        time(|r| encapsulate(&its_public, r), |c| key.decaps_internal(c))
    }),
];

fn secret(seed: &Bytes32) -> DecapKey {
    DecapKey::keygen_internal(&std::array::from_fn(|i| seed[i % 32]))
}

fn public(seed: &Bytes32) -> [u8; 1184] {
    secret(seed).encapsulation_key().as_bytes()
}

fn encapsulate(key: &[u8; 1184], message: &Bytes32) -> Ciphertext {
    EncapKey::from_bytes(key).unwrap().encaps_internal(Message(*message)).1
}
