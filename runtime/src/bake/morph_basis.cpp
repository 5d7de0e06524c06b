// A truncated singular value decomposition, found a block at a time by subspace iteration. What is
// left unexplained is held in full, so the error is measured and not estimated. A later batch of
// frames is first projected on the targets so far, and only what that leaves gets new ones.
#include "bake/morph_basis.hpp"

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>
#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

namespace flounce {
namespace {

/// A row for each frame or target, and three columns for each vertex.
using Rows = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

constexpr Eigen::Index block_size = 16;

/// Orthonormal rows with the same span, the strongest first. Those lost in rounding are left out.
Rows orthonormal(const Rows& rows) {
  constexpr double least_fraction = 1e-8;  // Of the strongest one's energy.
  const Eigen::MatrixXd exact = rows.cast<double>();
  const Eigen::MatrixXd products = exact.lazyProduct(exact.transpose());
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(products);
  const Eigen::VectorXd energies = solver.eigenvalues().reverse();
  const Eigen::Index kept = (energies.array() > least_fraction * energies[0]).count();
  Eigen::MatrixXd mix = solver.eigenvectors().rowwise().reverse().leftCols(kept).transpose();
  mix.array().colwise() /= energies.head(kept).array().sqrt();
  return mix.lazyProduct(exact).cast<float>();
}

/// Vertices that a row lacks are zeros.
Rows rows_of(std::span<const Shifts> list, glm::vec3 Shift::* part, Eigen::Index first,
             Eigen::Index count) {
  Rows rows = Rows::Zero(std::ssize(list), 3 * count);
  for (Eigen::Index row = 0; row < rows.rows(); ++row) {
    for (Eigen::Index vertex = first; vertex < std::min(first + count, std::ssize(list[row]));
         ++vertex) {
      rows.row(row).segment<3>(3 * (vertex - first)) =
          Eigen::RowVector3f::Map(&(list[row][vertex].*part).x);
    }
  }
  return rows;
}

class Fit {
 public:
  /// `earlier` counts the frames that the basis has weights for.
  Fit(std::span<const Shifts> frames, std::size_t earlier)
      : positions_(rows_of(frames, &Shift::position, 0, std::ssize(frames.back()))),
        normals_(rows_of(frames, &Shift::normal, 0, std::ssize(frames.back()))),
        earlier_(earlier) {
    measure();
  }

  [[nodiscard]] float error() const { return errors_.maxCoeff(); }

  /// Takes the mean out of the frames, as a target that is whole in each of them.
  void add_mean(MorphBasis& basis) {
    const auto frames = static_cast<float>(positions_.rows());
    const Rows weights = Rows::Ones(1, positions_.rows());
    const Rows mean = weights * positions_ / frames;
    const Rows mean_normal = weights * normals_ / frames;
    positions_.rowwise() -= mean.row(0);
    normals_.rowwise() -= mean_normal.row(0);
    measure();
    keep(weights, mean, mean_normal, basis);
  }

  /// Takes out what the targets so far can explain, by least squares.
  void project(MorphBasis& basis) {
    const std::span<const Shifts> targets = basis.targets;
    const Eigen::Index vertices = positions_.cols() / 3;
    // A slice at a time, so that the targets are never copied whole.
    const auto each_slice = [&](glm::vec3 Shift::* part, const auto& visit) {
      constexpr Eigen::Index width = 1024;
      for (Eigen::Index first = 0; first < vertices; first += width) {
        const Eigen::Index count = std::min(width, vertices - first);
        visit(rows_of(targets, part, first, count),
              (part == &Shift::position ? positions_ : normals_).middleCols(3 * first, 3 * count));
      }
    };
    Eigen::MatrixXd gram = Eigen::MatrixXd::Zero(std::ssize(targets), std::ssize(targets));
    Eigen::MatrixXd products = Eigen::MatrixXd::Zero(std::ssize(targets), positions_.rows());
    each_slice(&Shift::position, [&](const Rows& shapes, const auto& frames) {
      gram += Rows(shapes * shapes.transpose()).cast<double>();
      products += Rows(shapes * frames.transpose()).cast<double>();
    });
    constexpr double ridge = 1e-6;  // Targets need not be independent.
    gram.diagonal() *= 1.0 + ridge;
    const Rows weights = gram.ldlt().solve(products).cast<float>();
    for (const auto part : {&Shift::position, &Shift::normal}) {
      each_slice(part, [&](const Rows& shapes, auto frames) {
        frames.noalias() -= weights.transpose() * shapes;
      });
    }
    measure();
    for (Eigen::Index row = 0; row < weights.rows(); ++row) {
      basis.weights[row].insert(basis.weights[row].end(), weights.row(row).begin(),
                                weights.row(row).end());
    }
  }

  /// Adds a block of targets, or as many of it as are needed.
  void add_block(float tolerance, MorphBasis& basis) {
    Rows weights = strongest_weights(tolerance);
    const Rows targets = weights * positions_;
    positions_.noalias() -= weights.transpose() * targets;
    measure();
    Eigen::Index needed = weights.rows();
    for (; needed > 1 && error() <= tolerance; --needed) {
      const auto put_back = [&](float sign) {
        positions_.noalias() +=
            sign * weights.row(needed - 1).transpose() * targets.row(needed - 1);
        measure();
      };
      put_back(1.0F);
      if (error() > tolerance) {
        put_back(-1.0F);
        break;
      }
    }
    weights.conservativeResize(needed, Eigen::NoChange);
    const Rows normals = weights * normals_;
    normals_.noalias() -= weights.transpose() * normals;
    keep(weights, targets, normals, basis);
  }

 private:
  void measure() {
    errors_.resize(positions_.rows());
    for (Eigen::Index frame = 0; frame < positions_.rows(); ++frame) {
      const Eigen::Map<const Eigen::Matrix3Xf> vertices(&positions_(frame, 0), 3,
                                                        positions_.cols() / 3);
      errors_[frame] = std::sqrt(vertices.colwise().squaredNorm().maxCoeff());
    }
  }

  /// Orthonormal curves over time. Only the frames that are still too far off have a say.
  [[nodiscard]] Rows strongest_weights(float tolerance) const {
    std::vector<Eigen::Index> wrong;
    for (Eigen::Index frame = 0; frame < errors_.size(); ++frame) {
      if (errors_[frame] > tolerance) {
        wrong.push_back(frame);
      }
    }
    // Neighbouring frames are alike, so the first guesses come from all through the run.
    Rows shapes = Rows::Zero(std::min(block_size, std::ssize(wrong)), positions_.cols());
    for (Eigen::Index guess = 0; guess < shapes.rows(); ++guess) {
      shapes.row(guess) = positions_.row(wrong[guess * std::ssize(wrong) / shapes.rows()]);
    }
    const Eigen::RowVectorXf say = (errors_.array() > tolerance).cast<float>().transpose();
    constexpr int iterations = 2;
    for (int iteration = 0; iteration < iterations; ++iteration) {
      Rows weights = orthonormal(shapes) * positions_.transpose();
      weights.array().rowwise() *= say.array();
      shapes = orthonormal(weights) * positions_;
    }
    return orthonormal(orthonormal(shapes) * positions_.transpose());
  }

  void keep(const Rows& weights, const Rows& positions, const Rows& normals,
            MorphBasis& basis) const {
    for (Eigen::Index row = 0; row < weights.rows(); ++row) {
      std::vector<float>& own = basis.weights.emplace_back(earlier_, 0.0F);
      own.insert(own.end(), weights.row(row).begin(), weights.row(row).end());
      Shifts& target = basis.targets.emplace_back(positions.cols() / 3);
      for (int column = 0; column < positions.cols(); ++column) {
        target[column / 3].position[column % 3] = positions(row, column);
        target[column / 3].normal[column % 3] = normals(row, column);
      }
    }
  }

  Rows positions_;  ///< What the targets so far leave of each frame.
  Rows normals_;
  Eigen::VectorXf errors_;  ///< The longest position in each row.
  std::size_t earlier_;
};

/// w·T = least·T + (w − least)/span · span·T, and a target that is always whole takes the constant
/// part.
void fit_weights_in_unit_range(MorphBasis& basis) {
  const std::size_t frames = basis.weights.front().size();
  if (std::ranges::count(basis.weights.front(), 1.0F) != std::ssize(basis.weights.front())) {
    basis.targets.emplace(basis.targets.begin());
    basis.weights.emplace(basis.weights.begin(), frames, 1.0F);
  }
  Shifts& constant = basis.targets.front();
  constant.resize(basis.targets.back().size());
  for (std::size_t index = 1; index < basis.targets.size(); ++index) {
    const auto [least, most] = std::ranges::minmax(basis.weights[index]);
    const float span = most > least ? most - least : 1.0F;
    for (float& weight : basis.weights[index]) {
      weight = (weight - least) / span;
    }
    for (std::size_t vertex = 0; vertex < constant.size(); ++vertex) {
      Shift& shift = basis.targets[index][vertex];
      constant[vertex].position += shift.position * least;
      constant[vertex].normal += shift.normal * least;
      shift = {shift.position * span, shift.normal * span};
    }
  }
}

}  // namespace

void MorphBasisFit::add(Shifts frame, float stretch, const Report& report) {
  if (batch_.size() * frame.size() * sizeof(Shift) >= batch_bytes_) {
    fit_batch(report);
  }
  batch_.push_back(std::move(frame));
  stretch_ = std::max({stretch_, stretch, 1e-20F});
}

void MorphBasisFit::fit_batch(const Report& report) {
  const std::size_t frames = batch_.size();
  const std::size_t vertices = batch_.back().size();
  const float tolerance = tolerance_ / stretch_;
  Fit fit(std::exchange(batch_, {}), frames_fitted_);
  for (Shifts& target : basis_.targets) {
    target.resize(vertices);
  }
  const std::size_t full_rank = basis_.targets.size() + std::min(frames, 3 * vertices);
  const float first_error = fit.error();
  if (!basis_.targets.empty()) {
    fit.project(basis_);
  } else if (first_error > tolerance) {
    fit.add_mean(basis_);
  }
  while (fit.error() > tolerance && basis_.targets.size() <= full_rank) {
    report(std::max(std::log(first_error / fit.error()) / std::log(first_error / tolerance), 0.0F));
    fit.add_block(tolerance, basis_);
  }
  basis_.error = std::max(basis_.error, fit.error() * std::exchange(stretch_, 0.0F));
  frames_fitted_ += frames;
}

std::size_t MorphBasisFit::size() const {
  return basis_.targets.empty()
             ? 0
             : basis_.targets.size() *
                   (basis_.targets[0].size() * sizeof(Shift) + frames_fitted_ * sizeof(float));
}

MorphBasis MorphBasisFit::finish(const Report& report) && {
  if (!batch_.empty() && !batch_.back().empty()) {
    fit_batch(report);
  }
  if (!basis_.targets.empty()) {
    fit_weights_in_unit_range(basis_);
  }
  return std::move(basis_);
}

}  // namespace flounce
