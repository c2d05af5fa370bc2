#include "ui/figures/spectrum_figures.h"

#include "core/base/text.h"
#include "core/syntax/parser.h"
#include "ui/figures/figure_arguments.h"
#include "ui/figures/figure_style.h"

#include <algorithm>
#include <cmath>
#include <format>

namespace loewner {
namespace {

/// x ↦ sign(x) log₁₀(1 + |x| / t), which is approximately linear for |x| < t. The threshold t is one decade
/// below the smallest non-zero magnitude.
class SignedLogScale {
public:
    explicit SignedLogScale(std::span<const double> values) {
        double minMagnitude = INFINITY;
        double maxMagnitude = 0;
        for (const double value : values) {
            if (value != 0) {
                minMagnitude = std::min(minMagnitude, std::abs(value));
                maxMagnitude = std::max(maxMagnitude, std::abs(value));
            }
        }
        if (maxMagnitude > 0) {
            minExponent_ = static_cast<int>(std::floor(std::log10(minMagnitude)));
            maxExponent_ = static_cast<int>(std::ceil(std::log10(maxMagnitude)));
        }
    }

    double mapValue(double value) const {
        return std::copysign(std::log10(1 + std::abs(value) / std::pow(10, minExponent_ - 1)), value);
    }

    /// Zero, and at most five powers of ten of each sign.
    std::vector<Axis::Tick> computeTicks() const {
        std::vector<Axis::Tick> ticks{{0, "0"}};
        const int exponentStep = 1 + (maxExponent_ - minExponent_) / 5;
        for (int exponent = maxExponent_; exponent >= minExponent_; exponent -= exponentStep) {
            for (const double value : {std::pow(10, exponent), -std::pow(10, exponent)}) {
                ticks.push_back({mapValue(value), formatNumber(value)});
            }
        }
        return ticks;
    }

private:
    int minExponent_ = 0;
    int maxExponent_ = 0;
};

std::string formatSpectrumCaption(std::span<const Spectrum> spectra) {
    if (std::ranges::any_of(spectra, [](const Spectrum& spectrum) { return !spectrum.factors.empty(); })) {
        return "Of a tensor product, only the largest products of its factors' eigenvalues are drawn.";
    }
    std::vector<std::string> zeroCounts;
    for (const Spectrum& spectrum : spectra) {
        if (const std::size_t zeroCount = spectrum.dimensionCount - spectrum.eigenvalues.size();
            zeroCount > 0) {
            zeroCounts.push_back(spectra.size() == 1 ? formatInteger(zeroCount)
                                                     : std::format("{} of {}", zeroCount, spectrum.label));
        }
    }
    return zeroCounts.empty()
               ? ""
               : std::format("Eigenvalues that are zero, and not drawn: {}.", formatList(zeroCounts));
}

std::string formatDifferenceCaption(std::size_t negativeCount, std::size_t zeroCount) {
    std::string caption = negativeCount == 0 ? "None is negative, so A ⊑ B holds crisply."
                                             : "A ⊑ B would need none to be negative.";
    if (zeroCount > 0) {
        caption += std::format(" {} {} zero.", zeroCount, zeroCount == 1 ? "is" : "are");
    }
    return caption;
}

} // namespace

const ParameterSchema<SpectrumFigureOptions>& SpectrumFigureOptions::getSchema() {
    static const ParameterSchema<SpectrumFigureOptions> schema{
        {&SpectrumFigureOptions::isLogarithmic,
         {.name = "log", .label = "Log axis", .help = "Plot the eigenvalues on a logarithmic axis"}},
    };
    return schema;
}

Figure buildSpectrumFigure(std::span<const Spectrum> spectra, FigureSpec spec) {
    constexpr std::size_t maxMarkerCount = 40;
    const bool isLogarithmic = spec.parameters.parse<SpectrumFigureOptions>().isLogarithmic;
    const auto style = spec.parameters.parse<FigureStyleOptions>();
    const bool isOverlay = spectra.size() != 1;
    Figure figure{.spec = std::move(spec),
                  .title = isOverlay ? "Spectra" : std::format("Spectrum of “{}”", spectra.front().label),
                  .caption = formatSpectrumCaption(spectra),
                  .data = shareTable({{"word", "index", "eigenvalue"}})};
    Chart chart{.x = {.label = "eigenvalue number", .hasIntegerTicks = true},
                .y = {.label = "eigenvalue", .isLogarithmic = isLogarithmic}};
    for (std::size_t spectrumIndex = 0; spectrumIndex < spectra.size(); ++spectrumIndex) {
        const Spectrum& spectrum = spectra[spectrumIndex];
        Series series{.shape = isOverlay || isLogarithmic ? Series::Line : Series::Bars,
                      .color = style.getWordColor(spectrumIndex),
                      .pattern = static_cast<int>(spectrumIndex),
                      .hasMarkers = spectrum.eigenvalues.size() <= maxMarkerCount};
        for (std::size_t index = 0; index < spectrum.eigenvalues.size(); ++index) {
            const double eigenvalue = spectrum.eigenvalues[index];
            const auto x = static_cast<double>(index + 1);
            series.points.emplace_back(x, eigenvalue);
            series.tooltips.push_back(
                std::format("{}: eigenvalue {} is {}", spectrum.label, index + 1, formatNumber(eigenvalue)));
            if (spectrumIndex == 0) {
                series.ids.push_back({.kind = ElementKind::Eigenvalue, .index = index});
            }
            figure.data->rows.push_back({spectrum.label, x, eigenvalue});
        }
        if (isOverlay) {
            figure.legend.push_back({spectrum.label, series.color, LegendEntry::Line, series.pattern});
        }
        chart.series.push_back(std::move(series));
    }
    if (!isLogarithmic) {
        chart.y.range = {0, computeAxisRange(chart, Qt::Vertical)[1]};
    }
    figure.panels.push_back({std::move(chart)});
    return figure;
}

Figure buildPhraseSpectrumFigure(const Model& model, const FigureSpec& spec, const TaskContext& context) {
    std::vector<Phrase> phrases;
    phrases.reserve(spec.arguments.size());
    for (const std::string& text : spec.arguments) {
        phrases.push_back(parsePhrase(model, text));
    }
    return buildSpectrumFigure(
        computeSpectra(model, phrases, spec.parameters.parse<CompositionOptions>(), context), spec);
}

Figure buildDifferenceFigure(const PhraseComparison& comparison, FigureSpec spec) {
    // More zero eigenvalues than this are removed from the x axis, where they would compress the other bars.
    constexpr std::size_t maxPlottedZeroCount = 4;
    const bool isLogarithmic = spec.parameters.parse<SpectrumFigureOptions>().isLogarithmic;
    const std::vector<double>& eigenvalues = comparison.getDifferenceSpectrum();
    const auto zeroCount = static_cast<std::size_t>(std::ranges::count(eigenvalues, 0));
    const bool omitsZeros = zeroCount > maxPlottedZeroCount;
    const SignedLogScale logScale(eigenvalues);
    Figure figure{.spec = std::move(spec), .data = shareTable({{"index", "eigenvalue"}})};

    Series positiveSeries{Series::Bars, {ColorSpec::Positive}};
    Series negativeSeries{Series::Bars, {ColorSpec::Negative}};
    double x = 0;
    for (std::size_t index = 0; index < eigenvalues.size(); ++index) {
        const double eigenvalue = eigenvalues[index];
        figure.data->rows.push_back({static_cast<double>(index + 1), eigenvalue});
        x += eigenvalue == 0 && omitsZeros ? 0 : 1;
        if (eigenvalue != 0) {
            Series& series = eigenvalue < 0 ? negativeSeries : positiveSeries;
            series.points.emplace_back(x, isLogarithmic ? logScale.mapValue(eigenvalue) : eigenvalue);
            series.tooltips.push_back(
                std::format("eigenvalue {} is {}", index + 1, formatNumber(eigenvalue)));
            series.ids.push_back({.kind = ElementKind::Eigenvalue, .index = index});
        }
    }

    const std::size_t negativeCount = negativeSeries.points.size();
    const std::string differenceLabel = std::format("“{}” − “{}”", comparison.getConclusion().formatLabel(),
                                                    comparison.getPremise().formatLabel());
    figure.title = "Spectrum of " + (comparison.isWordPair() ? differenceLabel : "B − A");
    figure.caption = (comparison.isWordPair() ? "" : std::format("B − A is {}. ", differenceLabel)) +
                     formatDifferenceCaption(negativeCount, zeroCount);
    figure.legend = {{std::format("{} positive", positiveSeries.points.size()), positiveSeries.color},
                     {std::format("{} negative: the error term E", negativeCount), negativeSeries.color}};
    Chart chart{.x = {.label = omitsZeros ? "non-zero eigenvalue number" : "eigenvalue number",
                      .hasIntegerTicks = true,
                      .range = Range{0.5 - x / 100, std::max(x, 1.0) * 1.01 + 0.5}},
                .y = {.label = "eigenvalue"},
                .series = {std::move(positiveSeries), std::move(negativeSeries)}};
    if (isLogarithmic) {
        chart.y = {.label = "eigenvalue (signed log)", .ticks = logScale.computeTicks()};
    }
    figure.panels.push_back({std::move(chart)});
    return figure;
}

FigureKind createSpectrumFigureKind() {
    return {.name = "spectrum",
            .argumentNames = {"PHRASE"},
            .isVariadic = true,
            .summary = "eigenvalues, overlaid",
            .descriptors = getDescriptors<SpectrumFigureOptions, CompositionOptions>(),
            .build = [](const ModelPtr& model, const FigureSpec& spec, const TaskContext& context) {
                return buildPhraseSpectrumFigure(*model, spec, context);
            }};
}

FigureKind createDifferenceFigureKind() {
    return {.name = "compare",
            .argumentNames = {"PHRASE", "PHRASE"},
            .summary = "the signed spectrum of B − A",
            .descriptors = getDescriptors<SpectrumFigureOptions, CompositionOptions>(),
            .build = [](const ModelPtr& model, const FigureSpec& spec, const TaskContext& context) {
                return buildDifferenceFigure(parseSpecComparison(*model, spec, context), spec);
            }};
}

} // namespace loewner
