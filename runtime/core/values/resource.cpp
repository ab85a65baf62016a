// Numbers, closes and frees resources.
#include "runtime/core/values/resource.h"

#include "runtime/core/memory/heap.h"
#include "runtime/core/process/program.h"

#include <map>

namespace howdah::runtime {
namespace {

/// PHP's command line uses 1 to 3 for the standard streams, and 4 for the script.
uint32_t lastResourceId = 4;

std::map<uint32_t, Resource*>& openResources() {
    static auto* resources = new std::map<uint32_t, Resource*>;
    return *resources;
}

void closeOpenResources() {
    while (!openResources().empty()) {
        closeResource(openResources().rbegin()->second);
    }
}

} // namespace

Resource* newResource(const ResourceType& type, void* state, uint32_t id) noexcept {
    releaseAtExit(closeOpenResources);
    auto* resource = allocateBlock<Resource>();
    resource->header.extra = id != 0 ? id : ++lastResourceId;
    resource->type = &type;
    resource->state = state;
    openResources()[resource->header.extra] = resource;
    return resource;
}

void closeResource(Resource* resource) noexcept {
    if (const ResourceType* type = std::exchange(resource->type, nullptr)) {
        openResources().erase(resource->header.extra);
        type->close(std::exchange(resource->state, nullptr));
    }
}

void destroyResource(Resource* resource) noexcept {
    closeResource(resource);
    freeBlock(&resource->header, sizeof(Resource));
}

} // namespace howdah::runtime
