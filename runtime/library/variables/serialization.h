// PHP's serialization format, for built-in classes that write several values in one string.
#pragma once

#include "runtime/core/values/handles.h"
#include "runtime/core/values/string.h"

#include <cstddef>
#include <memory>
#include <optional>
#include <string_view>

namespace howdah::runtime {

/// The class of an object whose own class was missing, and the property that names that class.
constexpr std::string_view incompleteClassName = "__PHP_Incomplete_Class";
constexpr std::string_view incompleteClassProperty = "__PHP_Incomplete_Class_Name";

struct SerializeState;
struct UnserializeState;

/// Values written through one Serializer share their back-references. So do those of a Serializer
/// made while another is calling a `Serializable::serialize` method.
class Serializer {
public:
    Serializer();
    Serializer(const Serializer&) = delete;
    Serializer& operator=(const Serializer&) = delete;
    ~Serializer();

    void write(StringBuilder& text, Value value);

private:
    std::unique_ptr<SerializeState> own;
    SerializeState* state;
};

/// The reader's counterpart of Serializer.
class Unserializer {
public:
    Unserializer();
    Unserializer(const Unserializer&) = delete;
    Unserializer& operator=(const Unserializer&) = delete;
    ~Unserializer();

    /// Reads the value at `offset` and moves past it. On failure `offset` is where it went wrong.
    std::optional<ValueHandle> read(std::string_view text, size_t& offset);

    /// Runs `__wakeup` and `__unserialize`, unless an enclosing Unserializer will.
    void finish();

    UnserializeState& sharedState() { return *state; }

private:
    std::unique_ptr<UnserializeState> own;
    UnserializeState* state;
};

} // namespace howdah::runtime
