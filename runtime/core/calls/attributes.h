// The run-time effects of `#[\Deprecated]` and `#[\NoDiscard]`.
#pragma once

#include "runtime/abi/declarations.h"
#include "runtime/abi/frame.h"

#include <string_view>
#include <vector>

namespace howdah::runtime {

const abi::Attribute* findAttribute(const std::vector<abi::Attribute>& attributes,
                                    std::string_view name);

/// Reports "<subject> is deprecated" with the attribute's version and message, which are computed
/// in `scope`. The level is E_USER_DEPRECATED unless the subject is built in.
void reportDeprecated(std::string_view subject, const abi::Attribute& attribute, abi::Class* scope,
                      bool isBuiltin);

/// Reports what the attributes of a function that is about to be called ask for.
void reportCallAttributes(const abi::Function* function, bool isDiscarded);

} // namespace howdah::runtime
