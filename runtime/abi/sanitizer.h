// Whether Howdah and its runtime are built with AddressSanitizer.
#pragma once

#if defined(__SANITIZE_ADDRESS__)
#define HOWDAH_ADDRESS_SANITIZER
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define HOWDAH_ADDRESS_SANITIZER
#endif
#endif

namespace howdah::abi {

#ifdef HOWDAH_ADDRESS_SANITIZER
constexpr bool isSanitized = true;
#else
constexpr bool isSanitized = false;
#endif

} // namespace howdah::abi
