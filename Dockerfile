FROM python:3.11-slim AS build
RUN python -m venv /opt/wordgames
COPY . /source
RUN /opt/wordgames/bin/pip install --no-cache-dir /source

FROM python:3.11-slim
# A new volume takes the owner of the folder that it is mounted on.
RUN useradd --uid 10001 --no-create-home wordgames \
    && install -d -o wordgames -g wordgames -m 700 /data
COPY --from=build /opt/wordgames /opt/wordgames
ENV PATH=/opt/wordgames/bin:$PATH PYTHONUNBUFFERED=1 WORDGAMES_DATA_DIR=/data
USER wordgames
WORKDIR /data
EXPOSE 8000
CMD ["wordgames", "serve", "--host", "0.0.0.0"]
