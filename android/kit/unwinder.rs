//! Stands in for the NDK's unwinder, which Rust's standard library names even under `panic = "abort"`.
//! Nothing may unwind, so all but the backtrace abort.

#![no_std]

extern "C" {
    fn abort() -> !;
}

/// Reports an empty backtrace.
#[no_mangle]
extern "C" fn _Unwind_Backtrace() -> i32 {
    const END_OF_STACK: i32 = 5;
    END_OF_STACK
}

macro_rules! aborting {
    ($($name:ident)*) => {$(
        #[no_mangle]
        unsafe extern "C" fn $name() -> ! {
            abort()
        }
    )*};
}

aborting! {
    _Unwind_DeleteException _Unwind_RaiseException _Unwind_Resume
    _Unwind_FindEnclosingFunction _Unwind_GetLanguageSpecificData _Unwind_GetRegionStart
    _Unwind_GetDataRelBase _Unwind_GetTextRelBase
    _Unwind_GetCFA _Unwind_GetIP _Unwind_GetIPInfo _Unwind_SetGR _Unwind_SetIP
}

#[cfg(target_arch = "arm")]
aborting! {
    _Unwind_VRS_Get _Unwind_VRS_Set __gnu_unwind_frame __aeabi_unwind_cpp_pr0 __aeabi_unwind_cpp_pr1
}
