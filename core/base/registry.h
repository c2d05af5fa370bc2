#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace loewner {

/// Throws a UsageError that lists `validNames`. `kind` is the category of the name, such as "measure".
[[noreturn]] void throwUnknownName(std::string_view kind, std::string_view name,
                                   std::span<const std::string> validNames);
[[noreturn]] void throwDuplicateName(std::string_view kind, std::string_view name);

/// The `name` member of each element.
template <typename Entries>
std::vector<std::string> getEntryNames(const Entries& entries) {
    std::vector<std::string> names;
    names.reserve(std::size(entries));
    for (const auto& entry : entries) {
        names.emplace_back(entry.name);
    }
    return names;
}

/// Throws a UsageError if no element has that `name` member.
template <typename Entries>
const auto& findEntryByName(const Entries& entries, std::string_view name, std::string_view kind) {
    const auto match = std::ranges::find_if(entries, [&](const auto& entry) { return entry.name == name; });
    if (match == std::end(entries)) {
        throwUnknownName(kind, name, getEntryNames(entries));
    }
    return *match;
}

/// Immutable entries with unique names, in order of registration. A copy shares the entries, and can be
/// extended without affecting the original.
template <typename Entry>
class Registry {
public:
    using EntryPtr = std::shared_ptr<const Entry>;

    /// `kind` names the entries in error messages: "measure".
    Registry(std::string kind, std::vector<Entry> entries) : kind_(std::move(kind)) {
        for (Entry& entry : entries) {
            add(std::move(entry));
        }
    }

    /// Throws an Error if the name is already registered.
    void add(Entry entry) {
        if (find(entry.name)) {
            throwDuplicateName(kind_, entry.name);
        }
        entries_.push_back(std::make_shared<const Entry>(std::move(entry)));
    }

    /// Null if the name is not registered.
    EntryPtr find(std::string_view name) const {
        const auto match =
            std::ranges::find_if(entries_, [&](const EntryPtr& entry) { return entry->name == name; });
        return match == entries_.end() ? nullptr : *match;
    }

    /// Throws a UsageError if the name is not registered.
    EntryPtr get(std::string_view name) const {
        EntryPtr entry = find(name);
        if (!entry) {
            throwUnknownName(kind_, name, getNames());
        }
        return entry;
    }

    const std::vector<EntryPtr>& getEntries() const { return entries_; }

    std::vector<std::string> getNames() const {
        std::vector<std::string> names;
        names.reserve(entries_.size());
        for (const EntryPtr& entry : entries_) {
            names.emplace_back(entry->name);
        }
        return names;
    }

private:
    std::string kind_;
    std::vector<EntryPtr> entries_;
};

} // namespace loewner
