//! The words that cannot name a written test's function.
//!
//! Each list has the language's keywords, and then the names that the written code itself needs. A
//! function of such a name would not compile, or would hide what the code calls.

/// The code must compile as C and as C++. The last three lines are for the verifier.
pub(super) const C: &str = "
    alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t
    char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr
    constinit continue decltype default delete do double dynamic_cast else enum explicit export
    extern false float for friend goto if inline int long mutable namespace new noexcept not not_eq
    nullptr operator or or_eq private protected public register reinterpret_cast requires restrict
    return short signed sizeof static static_assert static_cast struct switch template this
    thread_local throw true try typedef typeid typename typeof typeof_unqual union unsigned using
    virtual void volatile wchar_t while xor xor_eq
    abort main std NULL size_t uint8_t uint32_t uint64_t UINT64_C UINT64_MAX
    FOR_EACH_BASE NEWTON_STEP TRIAL_PRIME WORD_INVERSE
    check_against_list check_against_sieve check_numbers_up_to expect_answer number_on_line
    passes_strong_test passes_twelve_bases test_under_check times_modulo verifier
    exit ferror fflush fgets fopen memset perror printf puts stdin stdout strcmp strcspn strtoull FILE";

pub(super) const RUST: &str = "
    abstract as async await become box break const continue crate do dyn else enum extern false final
    fn for gen if impl in let loop macro match mod move mut override priv pub ref return self Self
    static struct super trait true try type typeof unsafe unsized use virtual where while yield
    main";

pub(super) const PYTHON: &str = "
    and as assert async await break class continue def del elif else except False finally for from
    global if import in is lambda None nonlocal not or pass raise return True try while with yield
    bool bytes frozenset functools int math operator pow range ValueError";

pub(super) const JAVASCRIPT: &str = "
    arguments await break case catch class const continue debugger default delete do else enum eval
    export extends false finally for function if implements import in instanceof interface let new
    null package private protected public return static super switch this throw true try typeof
    undefined var void while with yield
    BigInt DataView Math Number RangeError TypeError Uint8Array";

/// `wait` is a method of every Java object, and it takes a `long` too.
pub(super) const JAVA: &str = "
    abstract assert boolean break byte case catch char class const continue default do double else
    enum extends false final finally float for goto if implements import instanceof int interface long
    native new null package private protected public return short static strictfp super switch
    synchronized this throw throws transient true try void volatile while yield
    wait";
