//! The native class. Godot's classes cannot be generic, so it is made in the game's crate.

/// Makes this library a Godot extension with a catalog's rules. A library has one catalog.
#[macro_export]
macro_rules! export {
    ($catalog:ty) => {
        type LedgerPort = $crate::Port<$catalog>;

        mod ledger_extension {
            use ::godot::prelude::*;

            struct Extension;

            // SAFETY: godot-rust asks that its objects stay on the main thread, and Ledger moves none.
            #[gdextension]
            unsafe impl ExtensionLibrary for Extension {}

            /// Passes words for `LedgerWorld`, which is what a game calls.
            #[derive(GodotClass)]
            #[class(init, base = RefCounted)]
            struct LedgerNative {
                #[init(val = super::LedgerPort::new(log))]
                port: super::LedgerPort,
            }

            fn log(message: String) {
                ::godot::global::push_error(&[message.to_variant()]);
            }

            #[godot_api]
            impl LedgerNative {
                #[func]
                fn open(&mut self, fingerprint: i64, seed: i64) -> bool {
                    self.port.open(fingerprint, seed)
                }

                #[func(gd_self)]
                fn copy_from(mut this: Gd<Self>, other: Option<Gd<Self>>) -> bool {
                    if other.as_ref() == Some(&this) {
                        this.bind_mut().port.forget_error();
                        return true;
                    }
                    let other = other.as_ref().map(Gd::bind);
                    this.bind_mut().port.copy_from(other.as_ref().map(|it| &it.port))
                }

                /// Gives the reply's first word, or 1 if it has none. A call that fails logs why,
                /// and gives `otherwise`.
                #[func]
                fn send(&mut self, call: i64, otherwise: i64, words: PackedInt64Array) -> i64 {
                    self.port.call(call, otherwise, words.as_slice())
                }

                // An array costs more than most calls do, so a few words need none.

                #[func]
                fn send0(&mut self, call: i64, otherwise: i64) -> i64 {
                    self.port.call(call, otherwise, &[])
                }

                #[func]
                fn send1(&mut self, call: i64, otherwise: i64, a: i64) -> i64 {
                    self.port.call(call, otherwise, &[a])
                }

                #[func]
                fn send2(&mut self, call: i64, otherwise: i64, a: i64, b: i64) -> i64 {
                    self.port.call(call, otherwise, &[a, b])
                }

                #[func]
                fn send3(&mut self, call: i64, otherwise: i64, a: i64, b: i64, c: i64) -> i64 {
                    self.port.call(call, otherwise, &[a, b, c])
                }

                #[func]
                fn send4(
                    &mut self,
                    call: i64,
                    otherwise: i64,
                    a: i64,
                    b: i64,
                    c: i64,
                    d: i64,
                ) -> i64 {
                    self.port.call(call, otherwise, &[a, b, c, d])
                }

                #[func]
                #[allow(clippy::too_many_arguments)]
                fn send5(
                    &mut self,
                    call: i64,
                    otherwise: i64,
                    a: i64,
                    b: i64,
                    c: i64,
                    d: i64,
                    e: i64,
                ) -> i64 {
                    self.port.call(call, otherwise, &[a, b, c, d, e])
                }

                /// All of the last reply, which is empty after a failure.
                #[func]
                fn reply(&self) -> PackedInt64Array {
                    self.port.reply().into()
                }

                /// Why the last call failed, or nothing.
                #[func]
                fn error(&self) -> GString {
                    self.port.error().into()
                }

                #[func]
                fn forget_error(&mut self) {
                    self.port.forget_error();
                }

                /// Makes the next call fail, because an argument of it has no words.
                #[func]
                fn spoil(&mut self, cause: GString) {
                    self.port.spoil(&cause.to_string());
                }

                #[func]
                fn spelling(name: i64) -> GString {
                    $crate::spelling(name).into()
                }
            }
        }
    };
}
