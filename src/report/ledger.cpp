#include "report/ledger.hpp"

#include <algorithm>
#include <cmath>

namespace surefoot::report {
namespace {

// The page unpacks a block between two frames.
constexpr std::size_t kRowsInBlock = 1024;

}  // namespace

LedgerWriter::LedgerWriter(std::vector<std::string> names, double step, Pack& pack)
    : names_(std::move(names)), step_(step), pack_(&pack), columns_(names_.size()) {}

void LedgerWriter::add(double at, std::span<const double> row) {
  times_.push_back(at);
  for (std::size_t column = 0; column < columns_.size(); ++column) {
    columns_[column].push_back(row[column]);
  }
  if (times_.size() == kRowsInBlock) {
    end_block();
  }
}

void LedgerWriter::end_block() {
  Sheet sheet;
  sheet.add("at", times_, kTimeStep);
  for (std::size_t column = 0; column < columns_.size(); ++column) {
    std::vector<double>& values = columns_[column];
    if (!std::all_of(values.begin(), values.end(),
                     [](double value) { return std::isnan(value); })) {
      sheet.add(names_[column], values, step_);
    }
    values.clear();
  }

  blocks_.push_back({times_.front(), pack_->add(sheet)});
  times_.clear();
}

std::vector<Block> LedgerWriter::finish() {
  if (!times_.empty()) {
    end_block();
  }
  return std::move(blocks_);
}

}  // namespace surefoot::report
