#include "core/report/profile_report.h"

#include "core/base/json.h"
#include "core/base/text.h"
#include "core/report/eigenvector_report.h"

#include <cmath>
#include <format>

namespace loewner {
namespace {

ResultTable buildFactorTable(const Spectrum& product) {
    ResultTable table{.header = {"factor", "rank", "largest eigenvalue", "trace", "entropy"},
                      .notes = {std::format(
                          "The eigenvalues are the products of the factors'. --json gives the largest {}.",
                          formatInteger(product.eigenvalues.size()))}};
    for (const Spectrum& factor : product.factors) {
        table.rows.push_back({factor.label, factor.rank,
                              factor.eigenvalues.empty() ? 0 : factor.eigenvalues.front(), factor.trace,
                              factor.entropy});
    }
    return table;
}

QJsonObject spectrumToJson(const Spectrum& spectrum) {
    QJsonObject object{{"eigenvalues", json::toJson(spectrum.eigenvalues)},
                       {"rank", spectrum.rank},
                       {"trace", spectrum.trace},
                       {"entropy", spectrum.entropy}};
    QJsonArray factors;
    for (const Spectrum& factor : spectrum.factors) {
        QJsonObject factorObject = spectrumToJson(factor);
        factorObject["formula"] = json::toJson(factor.label);
        factors.append(factorObject);
    }
    if (!factors.empty()) {
        object["factors"] = factors;
    }
    return object;
}

} // namespace

std::string formatProfileSummary(const Model& model, const OperatorProfile& profile) {
    const Spectrum& spectrum = profile.spectrum;
    if (spectrum.eigenvalues.empty()) {
        return std::format("The operator of “{}” is zero: its parts have no direction in common.",
                           spectrum.label);
    }
    if (profile.isOutsideLexicon) {
        return std::format("“{}” is not in {}, so it is its own sole instance.", spectrum.label,
                           model.getLexicon().getName());
    }
    if (!spectrum.factors.empty()) {
        return std::format("“{}” is the tensor product of {} factors, each in {}. Its rank is {:.12g}.",
                           spectrum.label, spectrum.factors.size(),
                           formatCount(spectrum.dimensionCount, "dimension"), spectrum.rank);
    }
    return std::format("“{}” is {} {}, and spans {} of {}.", spectrum.label,
                       profile.phrase.isWord() ? "the sum of" : "composed from",
                       formatCount(profile.instanceCount, "instance"), spectrum.eigenvalues.size(),
                       formatCount(spectrum.dimensionCount, "dimension"));
}

std::string formatProfileStatistics(const OperatorProfile& profile) {
    const Spectrum& spectrum = profile.spectrum;
    const Scaling& scaling = *profile.appliedScaling.scaling;
    return std::format("rank {:.12g}  ·  trace {}  ·  entropy {}  ·  {} without a vector{}", spectrum.rank,
                       formatCell(spectrum.trace), formatNumber(spectrum.entropy),
                       formatCount(profile.missingVectorCount, "instance"),
                       scaling.isIdentity ? "" : "  ·  scaling " + scaling.name);
}

std::string formatAppliedScaling(const AppliedScaling& applied) {
    return std::format("Scaling {}: {}{}{}.", applied.scaling->name, applied.scaling->description,
                       applied.summandCount > 1 ? std::format(" times {} summands", applied.summandCount)
                                                : "",
                       applied.divisor ? std::format(", which is {:.9g}", *applied.divisor) : "");
}

QJsonObject appliedScalingToJson(const AppliedScaling& applied) {
    return {{"scale", json::toJson(applied.scaling->name)}, {"divisor", json::toJson(applied.divisor)}};
}

ResultTable buildEigenvectorTable(std::span<const LabeledEigenvector> eigenvectors, double trace) {
    ResultTable table{
        .header = {"", "eigenvalue", "% of trace", "eigenvector, by the instances that load on it most"}};
    for (const LabeledEigenvector& eigenvector : eigenvectors) {
        table.rows.push_back({static_cast<double>(eigenvector.index + 1), eigenvector.eigenvalue,
                              std::round(1000 * eigenvector.eigenvalue / trace) / 10,
                              formatEigenvectorLabel(eigenvector)});
    }
    return table;
}

std::string formatProfile(const Model& model, const OperatorProfile& profile,
                          std::span<const LabeledEigenvector> eigenvectors) {
    const Spectrum& spectrum = profile.spectrum;
    std::string text = std::format("{}\nTrace {}, entropy {}.", formatProfileSummary(model, profile),
                                   formatNumber(spectrum.trace, 6), formatNumber(spectrum.entropy));
    if (profile.missingVectorCount > 0) {
        text +=
            std::format(" {} {} excluded.", formatCount(profile.missingVectorCount, "instance"),
                        profile.missingVectorCount == 1 ? "has no vector and is" : "have no vector and are");
    }
    if (!profile.appliedScaling.scaling->isIdentity) {
        text += "\n" + formatAppliedScaling(profile.appliedScaling);
    }
    if (!profile.identityWords.empty()) {
        text += std::format("\nComposed as I, because there is no operator: {}.",
                            formatList(profile.identityWords));
    }
    if (!spectrum.factors.empty()) {
        return text + "\n\n" + formatTableAsText(buildFactorTable(spectrum));
    }
    ResultTable table{.header = {"", "eigenvalue", "named by"}};
    for (const LabeledEigenvector& eigenvector : eigenvectors) {
        table.rows.push_back({static_cast<double>(eigenvector.index + 1),
                              formatNumber(eigenvector.eigenvalue, 6), formatEigenvectorLabel(eigenvector)});
    }
    if (spectrum.eigenvalues.size() > eigenvectors.size()) {
        table.notes = {std::format("{} more, down to {}. --json gives them all.",
                                   spectrum.eigenvalues.size() - eigenvectors.size(),
                                   formatNumber(spectrum.eigenvalues.back()))};
    }
    return text + "\n\n" + formatTableAsText(table);
}

QJsonObject profileToJson(const OperatorProfile& profile) {
    QJsonObject object = spectrumToJson(profile.spectrum);
    object["phrase"] = json::toJson(profile.phrase.formatText());
    object["instances"] = json::countToJson(profile.instanceCount);
    object["without_vector"] = json::countToJson(profile.missingVectorCount);
    object["scale"] = json::toJson(profile.appliedScaling.scaling->name);
    object["divisor"] = json::toJson(profile.appliedScaling.divisor);
    return object;
}

} // namespace loewner
