#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "report/report.hpp"

namespace surefoot {

int run_view(const ViewOptions& options) {
  Warnings warnings;
  const Result<WrittenReport> report =
      write_report({options.inputs.files, options.from, options.to, trace_options(options.inputs)},
                   options.output, warnings);
  report_warnings(warnings);
  if (!report) {
    return report_error(report.error());
  }

  std::vector<Row> rows{{"run", "seconds", "stage"}};
  Json runs = Json::array();
  for (const auto& [name, from, to, stage] : report->runs) {
    rows.push_back(
        {name, fmt::format("{:.1f} to {:.1f}", from, to), std::string(stage_name(stage))});
    runs.push_back({{"name", name}, {"from", from}, {"to", to}, {"stage", stage_name(stage)}});
  }

  if (options.inputs.json) {
    print_json({{"file", options.output}, {"bytes", report->bytes}, {"runs", runs}});
  } else {
    print_table(rows);
    fmt::print("\nWrote {} ({:.1f} MB). Open it in a browser.\n", printable(options.output),
               static_cast<double>(report->bytes) / 1e6);
  }
  return kExitFine;
}

}  // namespace surefoot
