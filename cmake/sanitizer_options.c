// The sanitizers' settings for Howdah's own programs and tests.

// Inline code from LLVM's headers poisons memory that its uninstrumented libraries then reuse, and
// LLVM replaces the signal stack that the sanitizer would unmap when a thread ends.
const char* __asan_default_options(void) {
    return "allow_user_poisoning=0:use_sigaltstack=0";
}

// These libraries keep memory until the process ends.
const char* __lsan_default_suppressions(void) {
    return "leak:libfontconfig\n";
}
