// Resources: counted, numbered handles to native state such as a stream.
#pragma once

#include "runtime/core/values/handles.h"

#include <cstdint>
#include <string_view>

namespace howdah::runtime {

/// A constant for each kind of resource; its address identifies the kind.
struct ResourceType {
    std::string_view name;
    void (*close)(void* state); ///< Frees the state. It must not throw.
};

struct Resource {
    Header header;            ///< `extra` is the id.
    const ResourceType* type; ///< Null once closed.
    void* state;
};

/// An owned resource that takes over `state`. With no id it gets the next one; 1 to 3 are kept for
/// the standard streams.
Resource* newResource(const ResourceType& type, void* state, uint32_t id = 0) noexcept;

/// Frees the state now. Closing twice does nothing.
void closeResource(Resource* resource) noexcept;

/// Frees a resource whose count has reached zero.
void destroyResource(Resource* resource) noexcept;

inline Resource* resourceOf(Value value) {
    return reinterpret_cast<Resource*>(value.block);
}

inline Value resourceValue(Resource* resource) {
    return valueOf(resource);
}

inline int64_t resourceId(const Resource* resource) {
    return resource->header.extra;
}

inline std::string_view resourceTypeName(const Resource* resource) {
    return resource->type != nullptr ? resource->type->name : "Unknown";
}

} // namespace howdah::runtime
