// Keeps the current listing and its neighbours, and no others.
#include "views/models/listing_source.h"

#include <algorithm>

namespace howdah::views {

void ListingSource::fetch(const ListingRequest& request, std::vector<ListingRequest> likelyNext,
                          Receiver receive) {
    cancel();
    std::erase_if(ready, [&](const Entry& entry) {
        return entry.first != request && std::ranges::count(likelyNext, entry.first) == 0;
    });
    if (const auto found = std::ranges::find(ready, request, &Entry::first); found != ready.end()) {
        receive(ListingPair(found->second));
        prepare(std::move(likelyNext));
        return;
    }
    fetching.start([request](const driver::Cancellation&) { return makeListings(request); },
                   [this, request, likelyNext, receive](const ListingPair& listings) {
                       ready.emplace_back(request, listings);
                       receive(listings);
                       prepare(likelyNext);
                   });
}

void ListingSource::cancel() {
    fetching.cancel();
    preparing.cancel();
}

void ListingSource::prepare(std::vector<ListingRequest> requests) {
    std::erase_if(requests, [this](const ListingRequest& request) {
        return std::ranges::count(ready, request, &Entry::first) > 0;
    });
    if (requests.empty()) {
        return;
    }
    preparing.start(
        [request = requests.front()](const driver::Cancellation&) { return makeListings(request); },
        [this, requests](const ListingPair& listings) {
            ready.emplace_back(requests.front(), listings);
            prepare(requests);
        });
}

} // namespace howdah::views
