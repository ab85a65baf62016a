// The search for a program's files.
//
// A file is compiled in when a known path includes it; when a file with a computed include names
// it; when it lies below the known start of a computed path and is called like a name in the
// program; or when Composer's rules lead from such a name to it.
#include "compiler/project/project.h"

#include "compiler/project/composer.h"
#include "compiler/project/files.h"
#include "compiler/project/mentions.h"
#include "compiler/sema/sema.h"
#include "compiler/syntax/characters.h"
#include "compiler/syntax/parser.h"
#include "runtime/abi/include_path.h"

#include <fmt/core.h>

namespace howdah::project {

namespace {

namespace fs = std::filesystem;
using Rule = Inclusion::Rule;

std::string shortNameOf(const std::string& className) {
    return syntax::lowerCase(className.substr(className.find_last_of("\\_") + 1));
}

class ProjectLoader {
public:
    ProjectLoader(syntax::SourceSet& sources, syntax::Diagnostics& diagnostics,
                  const ProjectOptions& options)
        : sources(sources), diagnostics(diagnostics), options(options),
          mainFolder(fs::path(sources.file(0).path()).parent_path()) {
        known.insert(sources.file(0).path());
    }

    Project load() {
        for (const std::string& folder : options.includeFolders) {
            addIncludeFolder(folder);
        }
        while (trees.size() < sources.size()) {
            while (trees.size() < sources.size()) {
                loadNext();
            }
            addAutoloadedFiles();
        }
        return {std::move(trees), std::move(inclusions), composer.manifests()};
    }

private:
    void addIncludeFolder(const std::string& folder) {
        std::error_code error;
        if (!fs::exists(folder, error)) {
            diagnostics.refuse({}, 1,
                               fmt::format("The folder {} of --include does not exist", folder));
        }
        includePath.emplace_back(folder);
        addAll(filesBelow(folder), {Rule::IncludeFolder, 0, folder});
    }

    const std::string* overlaid(const std::string& path) const {
        if (options.overlay == nullptr) {
            return nullptr;
        }
        const auto found = options.overlay->find(path);
        return found == options.overlay->end() ? nullptr : &found->second;
    }

    /// With the files that only the overlay has.
    std::vector<fs::path> filesBelow(const fs::path& folder) const {
        std::vector<fs::path> files = phpFilesBelow(folder);
        if (options.overlay != nullptr) {
            const std::string start = (folder / "").lexically_normal().string();
            for (auto entry = options.overlay->lower_bound(start);
                 entry != options.overlay->end() && entry->first.starts_with(start); ++entry) {
                std::error_code error;
                if (hasPhpExtension(entry->first) && !fs::exists(entry->first, error)) {
                    files.emplace_back(entry->first);
                }
            }
        }
        return files;
    }

    void addAll(const std::vector<fs::path>& paths, const Inclusion& why) {
        for (const fs::path& path : paths) {
            add(path, why);
        }
    }

    void add(const fs::path& path, const Inclusion& why) {
        std::error_code isMissing;
        std::string real = fs::canonical(path, isMissing).string();
        if (isMissing) {
            real = path.lexically_normal().string();
        }
        const std::string* given = overlaid(real);
        if ((isMissing && given == nullptr) || isStopped || !known.insert(real).second) {
            return;
        }
        if (sources.size() == mostFiles) {
            diagnostics.refuse({}, 1,
                               fmt::format("A program may have at most {} files", mostFiles));
            isStopped = true;
        } else if (std::optional<std::string> text = given ? *given : readFile(real)) {
            sources.add(real, std::move(*text));
            inclusions.push_back(why);
        }
    }

    /// Every place where PHP might look, since the working folder is only known at run time.
    std::vector<fs::path> resolve(const fs::path& path, const fs::path& includerFolder) const {
        if (path.is_absolute()) {
            return {path};
        }
        std::vector<fs::path> places{includerFolder / path, mainFolder / path};
        for (const fs::path& folder : includePath) {
            places.push_back(folder / path);
            places.push_back(mainFolder / folder / path);
        }
        return places;
    }

    void loadNext() {
        const auto index = static_cast<uint32_t>(trees.size());
        const fs::path path = sources.file(index).path();
        isStopped = isStopped || (options.beforeFile && !options.beforeFile(path.string()));
        if (isStopped && index > 0) {
            trees.push_back(std::make_shared<syntax::Ast>(index));
            return;
        }
        syntax::Diagnostics own;
        auto tree = std::make_shared<syntax::Ast>(syntax::parse(sources, index, own));
        if (!own.hasErrors()) {
            sema::analyze(*tree, sources, own);
        }
        if (!own.hasErrors()) {
            follow(findMentions(tree->root(), constants), index);
        }
        for (const syntax::Diagnostic& diagnostic : own.all()) {
            diagnostics.add(diagnostic);
        }
        trees.push_back(std::move(tree));
    }

    void follow(Mentions mentions, uint32_t index) {
        const fs::path path = sources.file(index).path();
        const fs::path folder = path.parent_path();
        includePath.insert(includePath.end(), mentions.includePathFolders.begin(),
                           mentions.includePathFolders.end());
        for (const std::string& include : mentions.includes) {
            addAll(resolve(include, folder), {Rule::KnownPath, index});
        }
        std::error_code error;
        if (path.filename() == "autoload.php" && fs::is_directory(folder / "composer", error)) {
            addComposerRules(folder);
        }
        // Composer's generated files list every class and folder, needed or not.
        if (folder.filename() == "composer" && path.filename().string().starts_with("autoload_")) {
            return;
        }
        for (const std::string& prefix : mentions.includePrefixes) {
            followComputedInclude(prefix, mentions, index);
        }
        classNames.merge(mentions.classNames);
    }

    void followComputedInclude(const std::string& prefix, const Mentions& mentions,
                               uint32_t index) {
        const fs::path folder = fs::path(sources.file(index).path()).parent_path();
        for (const std::string& name : mentions.fileNames) {
            addAll(resolve(prefix + name, folder), {Rule::Mentioned, index});
        }
        if (prefix.size() < 2) {
            return;
        }
        for (const fs::path& start : resolve(prefix, folder)) {
            std::error_code error;
            const fs::path searched = fs::is_directory(start, error) ? start : start.parent_path();
            if (searchedFolders.insert(searched.lexically_normal()).second) {
                for (const fs::path& file : filesBelow(searched)) {
                    const std::string name = file.filename().string();
                    byShortName.emplace(shortNameOf(name.substr(0, name.find('.'))), file);
                }
            }
        }
    }

    void addComposerRules(const fs::path& vendor) {
        if (const std::string error = composer.addVendorFolder(vendor); !error.empty()) {
            diagnostics.refuse({}, 1, error);
        }
        addAll(composer.requiredFiles(), {Rule::ComposerOwn});
    }

    void addAutoloadedFiles() {
        for (const std::string& name : classNames) {
            addAll(composer.candidatesFor(name), {Rule::ComposerClass, 0, name});
            auto [entry, end] = byShortName.equal_range(shortNameOf(name));
            for (; entry != end; entry = byShortName.erase(entry)) {
                add(entry->second, {Rule::CalledLike, 0, name});
            }
        }
    }

    syntax::SourceSet& sources;
    syntax::Diagnostics& diagnostics;
    const ProjectOptions& options;
    const fs::path mainFolder;

    std::vector<std::shared_ptr<const syntax::Ast>> trees;
    std::vector<Inclusion> inclusions{Inclusion{}};
    std::set<std::string> known;
    bool isStopped = false;

    PathConstants constants;
    std::vector<fs::path> includePath{".", abi::systemIncludeFolder};
    std::set<std::string> classNames;
    std::set<fs::path> searchedFolders;
    std::multimap<std::string, fs::path> byShortName;
    ComposerRules composer;
};

} // namespace

Project loadProject(syntax::SourceSet& sources, syntax::Diagnostics& diagnostics,
                    const ProjectOptions& options) {
    return ProjectLoader(sources, diagnostics, options).load();
}

} // namespace howdah::project
