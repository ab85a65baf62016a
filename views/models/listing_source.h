// Makes listings in the background, and makes ahead of time those that are likely to be next.
#pragma once

#include "views/models/latest_task.h"
#include "views/models/listing.h"

#include <functional>
#include <utility>
#include <vector>

namespace howdah::views {

class ListingSource {
public:
    using Receiver = std::function<void(const ListingPair&)>;

    /// Drops any earlier request. A listing that was foreseen is delivered before this returns.
    void fetch(const ListingRequest& request, std::vector<ListingRequest> likelyNext,
               Receiver receive);
    void cancel();

private:
    using Entry = std::pair<ListingRequest, ListingPair>;

    void prepare(std::vector<ListingRequest> requests);

    std::vector<Entry> ready;
    LatestTask fetching;
    LatestTask preparing{LatestTask::Urgency::Speculative};
};

} // namespace howdah::views
