// The text of one function at one stage, as lines that know where they came from.
#pragma once

#include "compiler/driver/build.h"
#include "compiler/ir/printer.h"
#include "views/models/snapshot.h"
#include "views/models/stages.h"

#include <memory>
#include <string>
#include <vector>

namespace howdah::views {

/// `span` and `line` are those of the instruction's `Site`.
struct Line : ir::ListingLine {
    enum class Role : uint8_t {
        Plain,
        Added,
        Removed,
        Ghost,  ///< A retain or release that a pass removed.
        Filler, ///< Keeps the two sides of a diff level.
        Fold,   ///< Stands for the hidden cleanup blocks.
    };

    Role role = Role::Plain;
    uint32_t offset = 0; ///< Of the line in the listing's text.

    bool isGone() const { return role == Role::Removed || role == Role::Ghost; }
    /// The value at a byte column, or else the first that the line mentions.
    ir::ValueId valueNear(uint32_t column) const;
};

struct Listing {
    std::shared_ptr<const Snapshot> snapshot;
    int stage = 0;
    uint32_t function = 0;
    std::vector<Line> lines;
    std::string text;
    std::string styles;
    uint32_t lastSourceLine = 0; ///< The highest number that its gutter shows.

    Language language() const { return allStages()[stage].language; }
    std::string_view stylesOf(const Line& line) const;
};

struct ListingOptions {
    int baseStage = -1; ///< The stage to compare with, or -1.
    bool isSideBySide = false;
    bool showsCleanup = false;
    bool showsOnlyOwnership = false;

    bool operator==(const ListingOptions&) const = default;
};

struct ListingRequest {
    std::shared_ptr<const Snapshot> snapshot;
    std::shared_ptr<const driver::Listings> machineCode; ///< Needed for those stages only.
    int stage = 0;
    uint32_t function = 0;
    ListingOptions options;
    uint32_t file = 0; ///< Whose tokens are listed.

    bool operator==(const ListingRequest&) const = default;
};

struct ListingPair {
    std::shared_ptr<const Listing> main;
    std::shared_ptr<const Listing> base; ///< The left of a side-by-side diff, line for line.
};

/// Takes time in proportion to the function, so it belongs on a worker thread.
ListingPair makeListings(const ListingRequest& request);

/// Null unless the stage is LLVM IR or assembly.
const backend::Listing* machineListing(const driver::Listings& listings, int stage);

} // namespace howdah::views
