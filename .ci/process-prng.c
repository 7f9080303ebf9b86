// Rust's runtime takes its random bytes from bcryptprimitives.dll, which Wine 8.0 lacks.
#include <windows.h>

#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *bytes, SIZE_T len) {
    return RtlGenRandom(bytes, (ULONG)len);
}
