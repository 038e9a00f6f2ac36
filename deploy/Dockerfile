# Build from the repository's root: docker build -f deploy/Dockerfile -t estoppel-desk .
FROM python:3.12-slim-bookworm

ENV PIP_NO_CACHE_DIR=1 PYTHONUNBUFFERED=1 ESTOPPEL_DATA_DIR=/data HF_HOME=/models

COPY requirements.txt /src/
RUN pip install -r /src/requirements.txt
COPY . /src
RUN pip install --constraint /src/requirements.txt "/src[team,s3]" && rm -rf /src

RUN useradd --create-home --uid 1000 estoppel && install -d -o estoppel -m 700 /data /models
USER estoppel
WORKDIR /home/estoppel
# The reading model goes in the image, so that the workers need no route to the internet.
RUN python -c "from reading.encoder.base_files import base_files; base_files()"

VOLUME /data
EXPOSE 8000
ENTRYPOINT ["estoppel"]
CMD ["serve", "--host", "0.0.0.0", "--port", "8000"]
