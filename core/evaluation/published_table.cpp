#include "core/evaluation/published_table.h"

#include "core/base/json.h"

namespace loewner {
namespace {

ParameterValues readOptionalParameters(const json::Reader& object) {
    return object.isPresent() ? json::getParameterValues(object) : ParameterValues();
}

PublishedTable::Column readPublishedColumn(const json::Reader& column) {
    return {.title = column["title"].getString(),
            .protocol = getProtocol(column["task"].getString()),
            .fileNames = column["files"].getStrings(),
            .datasetOptions = readOptionalParameters(column["options"]).parse<DatasetOptions>()};
}

PublishedTable::Baseline readBaseline(const json::Reader& baseline) {
    if (!baseline.isPresent()) {
        return PublishedTable::Baseline::None;
    }
    return baseline.getString() == "paired" ? PublishedTable::Baseline::Paired
                                            : PublishedTable::Baseline::PublishedValue;
}

/// The row's options override `tableOptions`.
PublishedTable::Row readPublishedRow(const json::Reader& reader, const ParameterValues& tableOptions,
                                     std::size_t columnCount) {
    PublishedTable::Row row{.title = reader["title"].getString(),
                            .baseline = readBaseline(reader["baseline"])};
    if (reader["options"].isPresent()) {
        row.system =
            tableOptions.merge(json::getParameterValues(reader["options"])).parse<PublishedTable::System>();
    }
    if (row.system && reader["rules"].isPresent()) {
        for (const auto& [taskName, rule] : reader["rules"].getMembers()) {
            row.system->ruleByProtocol[getProtocol(taskName)] = getRule(rule.getString());
        }
    }
    if (reader["published"].isPresent()) {
        row.publishedValues = reader["published"].readElements([](const json::Reader& value) {
            return value.getValue().isNull() ? std::nullopt : std::optional(value.getNumber());
        });
    }
    row.publishedValues.resize(columnCount);
    return row;
}

PublishedTable readPublishedTable(const json::Reader& reader) {
    PublishedTable table{.name = reader["name"].getString(),
                         .title = reader["title"].getString(),
                         .columns = reader["columns"].readElements(readPublishedColumn)};
    const ParameterValues tableOptions = readOptionalParameters(reader["options"]);
    table.rows = reader["rows"].readElements(
        [&](const json::Reader& row) { return readPublishedRow(row, tableOptions, table.columns.size()); });
    return table;
}

} // namespace

const ParameterSchema<PublishedTable::System>& PublishedTable::System::getSchema() {
    static const ParameterSchema<System> schema{
        {&System::measure, {.name = "measure", .valueName = "NAME"}},
        {&System::composition},
        {&System::usesRandomVectors, {.name = "random-vectors"}},
        {&System::usesArguments, {.name = "arguments"}},
        {&System::hearstFileName, {.name = "hearst", .valueName = "FILE"}},
    };
    return schema;
}

const Registry<PublishedTable>& PublishedTable::getRegistry() {
    static const Registry<PublishedTable> registry(
        "table", json::readResource("published.json")["tables"].readElements(readPublishedTable));
    return registry;
}

} // namespace loewner
